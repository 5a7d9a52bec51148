"""What concerns whole parties: what lies ahead of them, splitting, joining and house rules."""

from django.http import HttpResponse
from ninja import Router

from campaigns.api import answers, bodies
from campaigns.api.access import ApiRequest, gm_in, member_in, party_state_for
from campaigns.api.errors import or_refused
from campaigns.api.repeats import IdempotencyKey, Once
from campaigns.models.keys import new_key
from campaigns.services.actions.acting import change_rules
from campaigns.services.characters import parties
from campaigns.services.clock.settling import look
from campaigns.sheets.agenda import agenda_causes, agenda_of
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Viewer

router = Router()


@router.get("/campaigns/{campaign_id}/agenda", response=or_refused(answers.AgendaAnswer))
def read_agenda(
    request: ApiRequest, campaign_id: str, party: str | None = None
) -> answers.AgendaAnswer:
    """What is planned, what will end and what will run out, as far as you may know it."""
    visibility = look(Viewer.of(member_in(request, campaign_id)))
    party_state = party_state_for(visibility, party)
    labels = Labels(visibility, agenda_causes(visibility, party_state))
    return answers.AgendaAnswer.model_validate(
        {"items": agenda_of(visibility, party_state, labels)}
    )


@router.post("/campaigns/{campaign_id}/parties/split", response=or_refused(answers.Parted))
def split_party(
    request: ApiRequest, campaign_id: str, body: bodies.Splitting, key: IdempotencyKey = None
) -> HttpResponse:
    """Send some characters off as a party with a clock of its own. For GMs."""
    member, action = gm_in(request, campaign_id), new_key()
    return Once(request, member, key).write(
        lambda: answers.Parted(
            id=action, party=parties.split(member, body.members, body.name, action)
        )
    )


@router.post("/campaigns/{campaign_id}/parties/join", response=or_refused(answers.Joined))
def join_parties(
    request: ApiRequest, campaign_id: str, body: bodies.Joining, key: IdempotencyKey = None
) -> HttpResponse:
    """The party that is behind is carried forward to the other. For GMs."""
    member, action = gm_in(request, campaign_id), new_key()

    def join() -> answers.Joined:
        joined = parties.join(member, body.party, body.other, action)
        return answers.Joined(id=action if joined else None, joined=joined)

    return Once(request, member, key).write(join)


@router.get("/campaigns/{campaign_id}/house-rules", response=or_refused(answers.RulesAnswer))
def read_house_rules(request: ApiRequest, campaign_id: str) -> answers.RulesAnswer:
    """The house rules in force."""
    visibility = look(Viewer.of(member_in(request, campaign_id)))
    return answers.RulesAnswer(rules=visibility.party_state().rules.model_dump(mode="json"))


@router.post("/campaigns/{campaign_id}/house-rules", response=or_refused(answers.Key))
def change_house_rules(
    request: ApiRequest, campaign_id: str, body: bodies.RuleChanges, key: IdempotencyKey = None
) -> HttpResponse:
    """Change house rules from now on, in every party. Those left out stay as they are. For GMs."""
    member, action = gm_in(request, campaign_id), new_key()

    def change() -> answers.Key:
        change_rules(member, body.rules, action)
        return answers.Key(id=action)

    return Once(request, member, key).write(change)
