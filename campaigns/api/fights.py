"""Foes, saved attacks and blows. A fight begins and ends by the steps of `POST /actions`."""

from typing import Annotated, Any

from django.http import HttpResponse
from ninja import Router
from pydantic import Field, StrictBool

from campaigns.api.access import ApiRequest, as_key, gm_in, member_in, party_state_for
from campaigns.api.answers import Answer, Entered, Key
from campaigns.api.bodies import Name, WhichClock
from campaigns.api.errors import Confirmed, or_asked, or_refused
from campaigns.api.repeats import IdempotencyKey, Once
from campaigns.forms.fights import carriable_entries, carrying
from campaigns.models import Campaign
from campaigns.models.catalog_text import fold
from campaigns.models.keys import new_key
from campaigns.services.actions.submitting import submit
from campaigns.services.characters.editing import MOST_IN_A_BATCH
from campaigns.services.clock.settling import look
from campaigns.services.errors import Refusal
from campaigns.services.fights import aftermath, attacks, foes
from campaigns.services.requests import approving
from campaigns.sheets.fights.aftermath import aftermath_of
from campaigns.sheets.fights.fighters import read_fight
from campaigns.sheets.fights.kinds import foe_kind_sheets
from campaigns.sheets.fights.odds import odds_on_each
from campaigns.sheets.requests import request_sheets
from campaigns.sheets.visibility import Viewer
from rules.common.attacks import ANYONE
from rules.common.roster import MOST_CHARACTERS
from rules.quantities.fields import MOST_POINTS, Id, Input, whole

router = Router()
_FIRST = WhichClock()
Ids = Annotated[list[Id], Field(min_length=1, max_length=MOST_CHARACTERS)]


class NewAttack(Input):
    name: Annotated[Name, Field(min_length=1)]
    step: dict[str, Any] = Field(description="A step with no `who`. Its `do` defaults to wound.")
    carries: Name = Field("", description="The name of a poison or disease in the catalog.")

    def draft_in(self, campaign: Campaign) -> attacks.AttackDraft:
        fields, lore = {"do": "wound", **self.step, "who": ANYONE}, None
        if self.carries:
            fields["carries"], lore = _carried(campaign, self.carries)
        return attacks.AttackDraft(self.name, campaign.read_step(fields), lore)


class CharactersAttack(NewAttack):
    who: Id


class NewFoes(WhichClock):
    name: Annotated[Name, Field(min_length=1)]
    count: Annotated[int, whole(1, MOST_IN_A_BATCH)] = 1
    scores: dict[str, Any] | None = Field(None, description="By default, those of the kind.")
    attacks: list[NewAttack] = Field([], max_length=attacks.MOST_ATTACKS)
    hidden: StrictBool = False
    begin: StrictBool = Field(False, description="Begin a fight, unless one is under way.")


class NewBlow(Input):
    by: Id
    attack: Id
    targets: Ids
    rolled: Annotated[int, whole(0, MOST_POINTS)] | None = Field(
        None, description="The die or the damage, if it was rolled elsewhere. For GMs."
    )


class ChosenBlows(Input):
    ids: Ids


class Keys(Answer):
    ids: list[str]


class AttackAnswer(Answer):
    id: str = Field(validation_alias="key")
    name: str
    force: str


class FighterAnswer(Answer):
    id: str
    name: str
    word: str
    foe: bool
    attacks: list[AttackAnswer]


class ReportedBlowAnswer(Answer):
    id: str = Field(validation_alias="key")
    summary: str


class FightAnswer(Answer):
    round: int | None = Field(description="Null while no fight is under way.")
    fighters: list[FighterAnswer] = Field(description="Empty without a fight or a foe.")
    waiting: list[ReportedBlowAnswer] = Field(description="Reported blows that wait for a GM.")


class FoeKindAnswer(Answer):
    id: str = Field(validation_alias="key")
    name: str
    scores: dict[str, Any]
    attacks: list[AttackAnswer]


class PatientAnswer(Answer):
    id: str
    name: str
    word: str
    care: str


@router.get("/campaigns/{campaign_id}/fight", response=or_refused(FightAnswer))
def read_fight_state(
    request: ApiRequest, campaign_id: str, party: str | None = None
) -> dict[str, Any]:
    """The round and the fighters, with the attacks that you may use."""
    visibility = look(Viewer.of(member_in(request, campaign_id)))
    fight = read_fight(visibility, party_state_for(visibility, party))
    sides = {False: fight.party, True: fight.foes} if fight else {}
    return {
        "round": fight and fight.round,
        "fighters": [
            {"id": f.card.id, "name": f.card.name, "word": f.card.word}
            | {"foe": foe, "attacks": f.attacks}
            for foe, side in sides.items()
            for f in side
        ],
        "waiting": [r for r in request_sheets(visibility) if r.blow and r.status == "waiting"],
    }


@router.get("/campaigns/{campaign_id}/fight/odds", response=or_refused(dict[str, dict[str, float]]))
def read_attack_odds(
    request: ApiRequest, campaign_id: str, by: str, attack: str
) -> dict[str, dict[str, float]]:
    """Give the percentage of each outcome, for each target's id. For GMs."""
    visibility = look(Viewer.of(gm_in(request, campaign_id)))
    odds = odds_on_each(visibility, visibility.party_state(who=by), by, attack)
    return {who: {band.label: band.percent for band in each.bands} for who, each in odds.items()}


@router.post("/campaigns/{campaign_id}/fight/blows", response=or_asked(Entered))
def strike_blow(
    request: ApiRequest,
    campaign_id: str,
    body: NewBlow,
    key: IdempotencyKey = None,
    confirmed: Confirmed = None,
) -> HttpResponse:
    """Use a saved attack. A player's must be on one foe, and may have to wait for a GM."""
    member, blow = member_in(request, campaign_id), new_key()
    rolled = "" if body.rolled is None else str(body.rolled)
    return Once(request, member, key).run(
        lambda keep: submit(
            member,
            attacks.blow_draft(member, body.by, body.attack, body.targets, blow, rolled),
            confirmed=confirmed,
            along_with=lambda waiting: keep(Entered(id=blow, waiting=waiting)),
        )
    )


@router.post("/campaigns/{campaign_id}/fight/approve", response=or_refused(Keys))
def approve_reported_blows(
    request: ApiRequest, campaign_id: str, body: ChosenBlows, key: IdempotencyKey = None
) -> HttpResponse:
    """Approve players' blows. It answers those that cannot be struck, and still wait. For GMs."""
    member = gm_in(request, campaign_id)
    return Once(request, member, key).write(
        lambda: Keys(ids=approving.approve_blows(member, body.ids))
    )


@router.get("/campaigns/{campaign_id}/fight/aftermath", response=or_refused(list[PatientAnswer]))
def read_aftermath(
    request: ApiRequest, campaign_id: str, party: str | None = None
) -> list[PatientAnswer]:
    """Who needs care, and what tending them all would do for each. For GMs."""
    visibility = look(Viewer.of(gm_in(request, campaign_id)))
    return [
        PatientAnswer(id=each.card.id, name=each.card.name, word=each.card.word, care=each.care)
        for each in aftermath_of(visibility, party_state_for(visibility, party)).patients
    ]


@router.post("/campaigns/{campaign_id}/fight/tend", response=or_refused(Key))
def tend_everyone(
    request: ApiRequest, campaign_id: str, body: WhichClock = _FIRST, key: IdempotencyKey = None
) -> HttpResponse:
    """Tend them all, as one action. For GMs."""
    member, action = gm_in(request, campaign_id), new_key()

    def tend() -> Key:
        aftermath.tend_all(member, action, body.party)
        return Key(id=action)

    return Once(request, member, key).write(tend)


@router.get("/campaigns/{campaign_id}/foes", response=or_refused(list[FoeKindAnswer]))
def list_foe_kinds(request: ApiRequest, campaign_id: str) -> list[Any]:
    """The kinds of foe that the campaign remembers. For GMs."""
    return list(foe_kind_sheets(gm_in(request, campaign_id).campaign))


@router.post("/campaigns/{campaign_id}/foes", response=or_refused(Keys))
def add_foes(
    request: ApiRequest, campaign_id: str, body: NewFoes, key: IdempotencyKey = None
) -> HttpResponse:
    """Add foes, and remember their kind. For a known kind its name is enough. For GMs."""
    member = gm_in(request, campaign_id)
    drafts = [each.draft_in(member.campaign) for each in body.attacks]
    options = body.model_dump(include={"count", "hidden", "begin", "party"})
    return Once(request, member, key).write(
        lambda: Keys(ids=foes.add_foes(member, body.name, body.scores, drafts, **options))
    )


@router.post("/campaigns/{campaign_id}/foes/{kind_id}/forget", response=or_refused(Key))
def forget_foe_kind(request: ApiRequest, campaign_id: str, kind_id: str) -> Key:
    """Forget a kind of foe and its attacks. For GMs."""
    foes.forget_kind(gm_in(request, campaign_id), as_key(kind_id))
    return Key(id=kind_id)


@router.post("/campaigns/{campaign_id}/attacks", response=or_refused(Key))
def save_attack(request: ApiRequest, campaign_id: str, body: CharactersAttack) -> Key:
    """Save an attack, in place of any of theirs with its name. For GMs."""
    member = gm_in(request, campaign_id)
    return Key(id=attacks.save_attack(member, body.who, body.draft_in(member.campaign)))


@router.post("/campaigns/{campaign_id}/attacks/{attack_id}/remove", response=or_refused(Key))
def remove_attack(request: ApiRequest, campaign_id: str, attack_id: str) -> Key:
    """Remove a saved attack. For GMs."""
    attacks.remove_attack(gm_in(request, campaign_id), as_key(attack_id))
    return Key(id=attack_id)


def _carried(campaign: Campaign, name: str) -> tuple[dict[str, Any], dict[str, Any]]:
    for do, entries in carriable_entries(campaign).items():
        for entry in entries.values():
            if entry.folded_name == fold(name):
                return carrying(do, entry)
    raise Refusal(f"There is no poison or disease called “{name}” in the catalog.", "carries")
