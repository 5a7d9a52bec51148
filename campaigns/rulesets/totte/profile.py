from campaigns.rulesets.pain.profile import pain_profile, pain_sample

PROFILE = pain_profile(
    pain_sample(
        "The Drowned Road",
        cudgel={"kind": "closed", "pain": 1},
        boathook={"kind": "open", "pain": 3},
        ribs={"kind": "closed", "strength": 5},
        bleeds=True,
    )
)
