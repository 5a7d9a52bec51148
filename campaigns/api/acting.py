from django.http import Http404, HttpResponse
from ninja import Router

from campaigns.api import bodies
from campaigns.api.access import ApiRequest, as_key, gm_seat_in, seat_in
from campaigns.api.answers import Entered, Key
from campaigns.api.errors import or_refused
from campaigns.api.repeats import IdempotencyKey, Once
from campaigns.api.steps import Step
from campaigns.services import changes
from campaigns.services.characters import add_characters
from campaigns.services.dispatch import dispatch
from campaigns.services.errors import NotAllowed

router = Router()


@router.post("/campaigns/{campaign_id}/characters", response=or_refused(Key))
def add_character(
    request: ApiRequest, campaign_id: str, body: bodies.NewCharacter, key: IdempotencyKey = None
) -> HttpResponse:
    """A player's is their own. A GM's has no player until one is chosen on its page."""
    seat = seat_in(request, campaign_id)
    return Once(request, seat, key).write(
        lambda: Key(id=add_characters(seat, body.name, body.scores, party=body.party)[0])
    )


@router.post("/campaigns/{campaign_id}/actions", response=or_refused(Entered))
def enter_action(
    request: ApiRequest, campaign_id: str, step: Step, key: IdempotencyKey = None
) -> HttpResponse:
    """The id that it answers undoes the action, and is the target of the harm that it did.
    A player can send what their page offers, and it may have to wait for a GM."""
    seat = seat_in(request, campaign_id)
    # Before any look-up, which would tell what the GM's catalog holds.
    if step.entry and not seat.is_gm:
        raise NotAllowed("Only a GM can set this. Leave it out.", "entry")
    deed = step.deed_in(seat.campaign)
    return Once(request, seat, key).run(
        lambda keep: dispatch(
            seat,
            deed,
            step.party,
            at=step.at,
            confirmed=None,
            along_with=lambda waiting: keep(Entered(id=deed.key, waiting=waiting)),
        )
    )


@router.post("/campaigns/{campaign_id}/actions/{action_id}/undo", response=or_refused(Key))
def undo_action(
    request: ApiRequest,
    campaign_id: str,
    action_id: str,
    body: bodies.Undo = bodies.Undo(),  # noqa: B008
    key: IdempotencyKey = None,
) -> HttpResponse:
    """All that followed is played again without it. For GMs."""
    seat = gm_seat_in(request, campaign_id)
    if not seat.campaign.has_logged(as_key(action_id)):
        raise Http404
    plan = changes.undoing(action_id, body.reason)
    return Once(request, seat, key).correct(plan, Key(id=action_id))
