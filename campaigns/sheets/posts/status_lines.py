"""A character's card as one line of a forum post."""

from collections import Counter
from collections.abc import Iterator

from campaigns.models import Campaign
from campaigns.sheets.characters.cards import BADLY_HURT_PENALTY, CharacterSheet, character_sheets
from campaigns.sheets.characters.conditions import ConditionSheet
from campaigns.sheets.characters.scores import pool_labels
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.markup import Dialect
from campaigns.sheets.visibility import Visibility
from campaigns.sheets.wound_names import in_sentence
from rules.body import Body
from rules.common.injuries import WOUND
from rules.events import Audience
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import plain, signed


def status_cards(
    visibility: Visibility, party_state: PartyState, labels: Labels
) -> list[CharacterSheet]:
    """Give a party's cards as posts show them: with public figures, and the cause of each state."""
    visibility = visibility.disclosing()
    cards = character_sheets(visibility, party_state, labels)
    for card in cards:
        body = party_state.bodies[card.id]
        if card.standing in ("down", "badly hurt"):
            card.cause = _cause(visibility, party_state, body, labels)
        elif card.standing == "hurt" and not (card.full or card.conditions):
            card.cause = _element(party_state, body, labels)
    return cards


def public_figures(visibility: Visibility, party_state: PartyState) -> list[object]:
    """Give what others' status lines hold beyond their cards, so that a poll notices it change."""
    wider = visibility.disclosing()
    bodies = (body for body in party_state.bodies.values() if body.id in wider.disclosed)
    return [
        (body.known_to(Audience.OWNER).penalty(), each.readings, each.ailments)
        for body in bodies
        for each in [wider.describe(party_state, body)]
    ]


def standing_with_cause(card: CharacterSheet) -> str:
    return f"{card.standing} from {card.cause}" if card.cause else card.standing


def status_line(card: CharacterSheet, campaign: Campaign, dialect: Dialect) -> str:
    """Sum a card up in one line.

    It says no more than the card, which holds only what its viewer may know.
    """
    parts = [card.word] if card.state == State.DEAD else _parts(card, campaign)
    return f"{dialect.strong(card.name)}: {dialect.text(' · '.join(parts))}"


def _cause(visibility: Visibility, party_state: PartyState, body: Body, labels: Labels) -> str:
    """Name what weighs most on them, unless that is their wounds, which speak for themselves.

    Anyone can see what cold, heat, thirst or hunger has done. An ailment stays its bearer's affair.
    """
    if body.share_lost and body.share_lost >= 1:
        return ""
    known = {each.id for each in visibility.describe(party_state, body).ailments}
    audience = Audience.GM if visibility.is_gm else Audience.OWNER
    weights: Counter[str] = Counter()
    for each in party_state.describe(body, audience).ailments:
        if each.what == WOUND:
            name = ""
        elif each.diagnosed and (each.id in known or (each.pain and not each.cause)):
            name = in_sentence(labels.harm(each.what, each.cause))
        else:
            name = "something other than wounds"
        weights[name] -= each.penalty
    name, weight = max(weights.items(), key=lambda each: each[1], default=("", 0))
    return name if weight >= BADLY_HURT_PENALTY else ""


def _element(party_state: PartyState, body: Body, labels: Labels) -> str:
    """Name the worst of what cold, heat, thirst or hunger has done to them."""
    ailments = party_state.describe(body, Audience.OWNER).ailments
    felt = (each for each in ailments if each.diagnosed and not (each.tiring or each.looming))
    elements = (each for each in felt if each.pain is not None and not each.cause)
    worst = min(elements, key=lambda each: each.penalty, default=None)
    return in_sentence(labels.harm(worst.what, "")) if worst and worst.what != WOUND else ""


def _parts(card: CharacterSheet, campaign: Campaign) -> Iterator[str]:
    yield standing_with_cause(card)
    yield from figures_of(card, campaign)
    yield from map(_condition, card.conditions)
    yield from (f"{mark.name} (permanent)" for mark in card.marks)


def figures_of(card: CharacterSheet, campaign: Campaign) -> Iterator[str]:
    """Say the penalties and points that a card shows."""
    if card.state == State.DEAD:
        return
    if card.penalty:
        yield f"penalty {signed(card.penalty)}"
    if card.mental:
        yield f"mental {signed(card.mental)}"
    names = pool_labels(campaign)
    for pool, most in card.limits.items():
        yield f"{names[pool]} {plain(card.readings[pool])}/{most}"
    yield from (word for word, _ in card.tags)


def _condition(condition: ConditionSheet) -> str:
    name = f"{condition.name} × {condition.count}" if condition.count > 1 else condition.name
    details = ", ".join(filter(None, [condition.severity, *(word for word, _ in condition.tags)]))
    return f"{name} ({details})" if details else name
