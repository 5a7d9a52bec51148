"""What becomes of a campaign's preparations when it changes ruleset before play."""

from collections.abc import Collection
from contextlib import suppress

from campaigns.models import Campaign
from campaigns.profiles import profile_of
from campaigns.services.errors import Refusal
from campaigns.services.requests.policy import check_fields
from rules.quantities.fields import FROM_STORAGE
from rules.step import StepFields
from rules.steps import InvalidStep, read_step


def fit_to_ruleset(campaign: Campaign, former: str) -> None:
    """Take out of the log and the inbox what its new ruleset would refuse or misread.

    Scores and house rules that it merely lacks stay, and count again after a change back.
    """
    misread = profile_of(former).unshared_scores | profile_of(campaign.ruleset).unshared_scores
    for action in campaign.actions.all():
        if action.do not in campaign.rules.steps:
            action.delete()
            continue
        steps = [_fitted(campaign.ruleset, step, misread) for step in action.steps]
        if steps != action.steps:
            campaign.actions.filter(pk=action.pk).update(steps=steps)
    for request in campaign.requests.all():
        if not _is_askable(campaign.ruleset, request.step, request.kind):
            request.delete()


def _fitted(ruleset: str, step: StepFields, misread: Collection[str]) -> StepFields:
    step = _without(step, misread)
    try:
        read_step(ruleset, step, FROM_STORAGE)
    except InvalidStep as invalid:
        return _without(step, {path.split(".")[-1] for path, _ in invalid.problems if path})
    return step


def _without(step: StepFields, names: Collection[str]) -> StepFields:
    return {
        name: _without(value, names) if isinstance(value, dict) else value
        for name, value in step.items()
        if name not in names
    }


def _is_askable(ruleset: str, step: StepFields, kind: str) -> bool:
    with suppress(Refusal):
        return kind in check_fields(ruleset, read_step(ruleset, step).stored()).kinds
    return False
