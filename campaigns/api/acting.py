from django.http import Http404, HttpResponse
from ninja import Router

from campaigns.api import bodies
from campaigns.api.access import ApiRequest, as_key, gm_in, member_in
from campaigns.api.answers import Entered, Key
from campaigns.api.errors import Confirmed, or_asked, or_refused
from campaigns.api.repeats import IdempotencyKey, Once
from campaigns.api.steps import PostedStep
from campaigns.services.actions.submitting import submit
from campaigns.services.characters.editing import add_characters
from campaigns.services.errors import NotAllowed
from campaigns.services.history import changes

router = Router()


@router.post("/campaigns/{campaign_id}/characters", response=or_refused(Key))
def add_character(
    request: ApiRequest, campaign_id: str, body: bodies.NewCharacter, key: IdempotencyKey = None
) -> HttpResponse:
    """Add a character.

    A player's is their own. A GM's has no player until one is chosen on its page.
    """
    member = member_in(request, campaign_id)
    return Once(request, member, key).write(
        lambda: Key(id=add_characters(member, body.name, body.scores, party=body.party)[0])
    )


@router.post("/campaigns/{campaign_id}/actions", response=or_asked(Entered))
def enter_action(
    request: ApiRequest,
    campaign_id: str,
    step: PostedStep,
    key: IdempotencyKey = None,
    confirmed: Confirmed = None,
) -> HttpResponse:
    """The id that it answers undoes the action, and is the target of the harm that it did.
    A player can send what their page offers, and it may have to wait for a GM."""
    member = member_in(request, campaign_id)
    # Before any look-up, which would tell what the GM's catalog holds.
    if step.entry and not member.is_gm:
        raise NotAllowed("Only a GM can set this. Leave it out.", "entry")
    draft = step.draft_in(member.campaign)
    return Once(request, member, key).run(
        lambda keep: submit(
            member,
            draft,
            step.party,
            at=step.at,
            confirmed=confirmed,
            along_with=lambda waiting: keep(Entered(id=draft.key, waiting=waiting)),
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
    member = gm_in(request, campaign_id)
    if not member.campaign.has_logged(as_key(action_id)):
        raise Http404
    plan = changes.undoing(action_id, body.reason)
    return Once(request, member, key).correct(plan, Key(id=action_id))
