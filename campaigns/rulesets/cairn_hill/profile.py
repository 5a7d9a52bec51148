from campaigns.models import RequestKind
from campaigns.profiles import Askable, RequestInWords
from campaigns.rulesets.pain.profile import pain_profile, pain_sample
from rules.refusal import Refusal
from rules.step import StepFields

_SPENDING = {"used": "uses", "burnt": "burns"}


def _check_spending(fields: StepFields) -> None:
    if fields["kind"] not in _SPENDING:
        raise Refusal("Choose used or burnt.", "kind")
    if not fields["points"].isdecimal():
        raise Refusal("Enter a whole number.", "points")


def _say_spending(asked: RequestInWords) -> str:
    return f"{_SPENDING[asked.step['kind']]} {asked.step['points']} Stamina"


PROFILE = pain_profile(
    pain_sample(
        "The Reed King’s Toll",
        cudgel={"kind": "standard", "points": 6},
        boathook={"kind": "critical", "points": "1d4+6"},
        ribs={"kind": "critical", "points": 4},
    ),
    {"stamina": Askable(RequestKind.STAMINA, ("kind", "points"), _say_spending, _check_spending)},
)
