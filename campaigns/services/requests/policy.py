"""What a player may ask for. It goes by what they can see, so no refusal betrays a secret."""

from typing import Any, NamedTuple

from campaigns.models import RequestKind, SavedAttack
from campaigns.profiles import BLOW, Askable, askable_in
from campaigns.sheets.characters.cards import causes_on_cards, character_sheet, listed_bodies
from campaigns.sheets.fights.attacks import attacks_of
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.common.attacks import AttackStep
from rules.common.supplies import Drink, Supplies
from rules.parts import State
from rules.party import PartyState
from rules.refusal import NotAllowed, Refusal
from rules.step import Step

_NOT_YOURS = "Choose a character of your own who is in play."


class CheckedRequest(NamedTuple):
    """Something that this player may ask for. The fields from `kind` on are `PlayerRequest`'s."""

    askable: Askable
    kind: RequestKind
    step: Step
    doer: str
    target_what: str = ""
    target_cause: str = ""
    attack: SavedAttack | None = None  # gives the name and lore of a blow

    @property
    def involves_others(self) -> bool:
        return self.kind in (RequestKind.OFFER, RequestKind.ASK)


def check_request(visibility: Visibility, step: Step, name: str = "") -> CheckedRequest:
    """Classify what a player asks for, and refuse what they may not ask."""
    if isinstance(step, AttackStep) and step.by:
        return _check_blow(visibility, step, step.by, name)
    fields = step.stored()
    askable = check_fields(visibility.campaign.ruleset, fields)
    if askable.doer:
        at_work = askable.doer(visibility.party_state(who=fields["who"]), fields)
        if at_work is None or at_work not in visibility.own:
            raise Refusal("No character of yours is treating that now.", "target")
        return CheckedRequest(askable, askable.kind, step, at_work)
    kind, doer = _kind_and_doer(visibility, askable, fields)
    party_state = visibility.party_state(who=doer)
    if doer not in visibility.own or doer not in party_state.bodies:
        raise NotAllowed(_NOT_YOURS, "who")
    state = party_state.bodies[doer].state
    even_when_down = askable.when_down or kind is RequestKind.ASK
    if state is State.DEAD or (state is State.DOWN and not even_when_down):
        raise Refusal(f"{visibility.name(doer)} is {state}, and cannot do that.")
    if kind is RequestKind.ASK and fields["healer"] not in (
        b.id for b in visibility.bodies(party_state) if not b.scores.foe
    ):
        raise Refusal("Choose a healer who is with the party.", "healer")
    in_view = (body.id for body in listed_bodies(visibility, party_state))
    if fields["who"] not in in_view:
        raise Refusal("Choose a character whose wounds you can see.", "who")
    target = _target(visibility, party_state, askable, fields) if "target" in fields else ()
    return CheckedRequest(askable, kind, as_a_players(step, party_state), doer, *target)


def as_a_players(step: Step, party_state: PartyState) -> Step:
    """The step as it applies for a player: where water is tracked, a drink is from the stock."""
    if isinstance(step, Drink):
        return step.model_copy(update={"from_stock": "water" in Supplies.of(party_state).stocks})
    return step


def check_fields(ruleset: str, fields: dict[str, Any]) -> Askable:
    """Refuse an action, or a field of one, that is not for players."""
    askable = askable_in(ruleset).get(fields["do"])
    if askable is None:
        raise NotAllowed("Only a GM can enter that.", "do")
    if extra := sorted(fields.keys() - {"do", "who", *askable.fields}):
        raise NotAllowed("Only a GM can set this. Leave it out.", extra[0])
    askable.check(fields)
    return askable


def _check_blow(visibility: Visibility, step: AttackStep, by: str, name: str) -> CheckedRequest:
    """Refuse a blow that is not their own character's saved attack, on a foe whom they can see."""
    party_state = visibility.party_state(who=by)
    if by not in visibility.own or by not in party_state.bodies:
        raise NotAllowed(_NOT_YOURS, "by")
    if (state := party_state.bodies[by].state) is not State.UP:
        raise Refusal(f"{visibility.name(by)} is {state}, and cannot do that.")
    if not any(b.id == step.who and b.scores.foe for b in visibility.bodies(party_state)):
        raise Refusal("Choose a foe whom you can see.", "who")
    aim = {"who": step.who, "by": by}
    alike = [a for a in attacks_of(visibility.campaign, [by])[by] if a.step | aim == step.stored()]
    if not alike:
        raise NotAllowed("Choose one of their saved attacks.", "by")
    attack = max(alike, key=lambda each: each.name == name)
    return CheckedRequest(BLOW, BLOW.kind, step, by, attack=attack)


def _kind_and_doer(
    visibility: Visibility, askable: Askable, fields: dict[str, Any]
) -> tuple[RequestKind, str]:
    who = fields["who"]
    healer = fields.get("healer", who)
    if healer not in visibility.own:
        return RequestKind.ASK, who
    return (askable.kind if who in visibility.own else RequestKind.OFFER), healer


def _target(
    visibility: Visibility, party_state: PartyState, askable: Askable, fields: dict[str, Any]
) -> tuple[str, str]:
    """The sort of harm and the key of its cause, as far as the player knows them."""
    body = party_state.bodies[fields["who"]]
    card = character_sheet(
        visibility, party_state, body, Labels(visibility, causes_on_cards(party_state))
    )
    for condition in card.conditions:
        suits = condition.tone == "good" if askable.only_good else fields["do"] in condition.moves
        if fields["target"] in (condition.id, condition.worst_treatable) and suits:
            return condition.what, condition.cause
    raise Refusal("That cannot be done for it just now. Choose another.", "target")
