"""What a player may ask for. It goes by their visibility alone, so no refusal can betray a secret."""

from typing import Any, NamedTuple

from campaigns.models import RequestKind
from campaigns.sheets.characters.cards import causes_on_cards, character_sheet, listed_bodies
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.common.supplies import Drink, Supplies
from rules.pain.healers import Healers
from rules.parts import State
from rules.party import PartyState
from rules.refusal import NotAllowed, Refusal
from rules.settings import RESTFUL
from rules.step import Step

# Each action, with the fields that a player may fill in. Dice and outcomes are the GM's.
ASKABLE: dict[str, tuple[RequestKind, tuple[str, ...]]] = {
    "set": (RequestKind.REST, ("exertion",)),
    "drink": (RequestKind.DRINK, ("from_stock",)),
    "stamina": (RequestKind.STAMINA, ("kind", "points")),
    "clean": (RequestKind.TEND, ("target",)),
    "dress": (RequestKind.TEND, ("target",)),
    "extract": (RequestKind.TEND, ("target",)),
    "treat": (RequestKind.TEND, ("target", "healer")),
    "break_off": (RequestKind.TEND, ("target",)),
    "wound": (RequestKind.HARM, ("kind", "strength", "points", "tags", "combat")),
    "fall": (RequestKind.HARM, ("metres", "slope", "kind")),
    "order": (RequestKind.ORDER, ("tends", "washes")),
}
_EVEN_WHEN_DOWN = (RequestKind.ASK, RequestKind.HARM, RequestKind.ORDER)
_NOT_YOURS = "Choose a character of your own who is in play."


class CheckedRequest(NamedTuple):
    """Something that this player may ask for. The fields are `PlayerRequest`'s."""

    kind: RequestKind
    step: Step
    doer: str
    target_what: str = ""
    target_cause: str = ""

    @property
    def involves_others(self) -> bool:
        return self.kind in (RequestKind.OFFER, RequestKind.ASK)


def check_request(visibility: Visibility, step: Step) -> CheckedRequest:
    """Classify what a player asks for, and refuse what they may not ask."""
    fields = step.stored()
    check_fields(fields)
    if fields["do"] == "break_off":
        return CheckedRequest(RequestKind.TEND, step, _own_healer(visibility, fields))
    kind, doer = _kind_and_doer(visibility, fields)
    party_state = visibility.party_state(who=doer)
    if doer not in visibility.own or doer not in party_state.bodies:
        raise NotAllowed(_NOT_YOURS, "who")
    state = party_state.bodies[doer].state
    if state is State.DEAD or (state is State.DOWN and kind not in _EVEN_WHEN_DOWN):
        raise Refusal(f"{visibility.name(doer)} is {state}, and cannot do that.")
    if kind is RequestKind.ASK and fields["healer"] not in (
        b.id for b in visibility.bodies(party_state)
    ):
        raise Refusal("Choose a healer who is with the party.", "healer")
    target = _target(visibility, party_state, fields) if "target" in fields else ()
    return CheckedRequest(kind, as_a_players(step, party_state), doer, *target)


def as_a_players(step: Step, party_state: PartyState) -> Step:
    """The step as it applies for a player: where water is tracked, a drink is from the stock."""
    if isinstance(step, Drink):
        return step.model_copy(update={"from_stock": "water" in Supplies.of(party_state).stocks})
    return step


def check_fields(fields: dict[str, Any]) -> None:
    """Refuse an action, or a field of one, that is not for players."""
    do = fields["do"]
    if do not in ASKABLE:
        raise NotAllowed("Only a GM can enter that.", "do")
    if extra := sorted(fields.keys() - {"do", "who", *ASKABLE[do][1]}):
        raise NotAllowed("Only a GM can set this. Leave it out.", extra[0])
    if do == "set" and fields.get("exertion") not in RESTFUL:
        raise Refusal("Choose rest or sleep.", "exertion")
    if do == "stamina" and fields["kind"] not in ("used", "burnt"):
        raise Refusal("Choose used or burnt.", "kind")
    if do == "stamina" and not fields["points"].isdecimal():
        raise Refusal("Enter a whole number.", "points")


def _own_healer(visibility: Visibility, fields: dict[str, Any]) -> str:
    """The player's character who is giving the treatment that they would break off."""
    for treatment in Healers.of(visibility.party_state(who=fields["who"])).treatments:
        meant = (treatment.patient, treatment.target) == (fields["who"], fields["target"])
        if meant and treatment.healer in visibility.own:
            return treatment.healer
    raise Refusal("No character of yours is treating that now.", "target")


def _kind_and_doer(visibility: Visibility, fields: dict[str, Any]) -> tuple[RequestKind, str]:
    who = fields["who"]
    healer = fields.get("healer", who)
    if healer not in visibility.own:
        return RequestKind.ASK, who
    return (ASKABLE[fields["do"]][0] if who in visibility.own else RequestKind.OFFER), healer


def _target(
    visibility: Visibility, party_state: PartyState, fields: dict[str, Any]
) -> tuple[str, str]:
    """The sort of harm and the key of its cause, as far as the player knows them."""
    body = next(
        (each for each in listed_bodies(visibility, party_state) if each.id == fields["who"]), None
    )
    if body is None:
        raise Refusal("Choose a character whose wounds you can see.", "who")
    card = character_sheet(
        visibility, party_state, body, Labels(visibility, causes_on_cards(party_state))
    )
    for condition in card.conditions:
        if condition.id == fields["target"] and fields["do"] in condition.moves:
            return condition.what, condition.cause
    raise Refusal("That cannot be done for it just now. Choose another.", "target")
