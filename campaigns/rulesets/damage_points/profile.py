from campaigns.rulesets.pain.profile import pain_profile, pain_sample

PROFILE = pain_profile(
    pain_sample(
        "Lanterns on the Fen",
        cudgel={"kind": "closed", "points": "1d4+3"},
        boathook={"kind": "closed", "points": "2d4+12"},
        ribs={"kind": "closed", "points": "1d6+4"},
    )
)
