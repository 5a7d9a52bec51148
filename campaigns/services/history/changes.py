"""The ways to change the past. Each gives a plan for `corrections` to preview or commit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field

from campaigns.models import Action, Correction
from campaigns.services.actions.acting import NOT_ENTERED_DIRECTLY, check_direct
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.planning import calling_off_key
from campaigns.services.campaign.size import check_room
from campaigns.services.errors import AlreadySo, Refusal
from campaigns.services.history.past import party_then
from campaigns.services.history.scope import Position
from campaigns.services.locked_campaign import LockedCampaign

# Their time is what they are about: where a clock got to, and where two clocks met.
IMMOVABLE = frozenset({"skip", "merge"})
_AMENDABLE = ("at", "party", "steps", "name", "note", "lore")


@dataclass
class Change:
    kind: Correction.Kind
    action: Action  # as it is to stand
    former: Action | None = None
    reason: str = ""
    hide: bool = False  # take what is struck out of the players' journals
    ends: dict[str, int] = field(default_factory=dict)  # for clocks that it sets
    copies: list["Change"] = field(default_factory=list)  # the same, to actions that go with it

    @property
    def parts(self) -> list["Change"]:
        return [self, *self.copies]

    @property
    def withdrawn(self) -> list[Action]:
        """The actions that it undoes or amends, as they stood."""
        restoring = self.kind is Correction.Kind.REDO
        return [] if restoring else [part.former for part in self.parts if part.former]

    @property
    def restored(self) -> list[Action]:
        return [part.action for part in self.parts] if self.kind is Correction.Kind.REDO else []

    @property
    def parties(self) -> set[str]:
        actions = (each for part in self.parts for each in (part.action, part.former) if each)
        return {action.party for action in actions} | self.ends.keys()

    @property
    def position(self) -> Position:
        """The earliest point of the log that it bears on."""
        times = [self.action.at, (self.former or self.action).at, *self.ends.values()]
        return min([(min(times), self.action.entry), *(each.position for each in self.copies)])


# It is asked again under the lock, so that it is always checked against the present.
ChangeMaker = Callable[[LockedCampaign], Change]


def undoing(key: str, reason: str = "", *, hide: bool = False) -> ChangeMaker:
    def undo(locked: LockedCampaign, former: Action) -> Change:
        if former.undone:
            raise AlreadySo("That has been undone already.")
        action = copy(former)
        action.undone = True
        change = Change(Correction.Kind.UNDO, action, former, reason, hide)
        change.ends = _clocks_to_put_back(locked, former)
        if action.do == "skip":
            change.ends[action.party] = action.steps[0]["since"]
            change.copies = _of_steps(change, _steps_since(locked, action))
        return change

    return _with_its_copies(key, undo)


def redoing(key: str, reason: str = "") -> ChangeMaker:
    def redo(locked: LockedCampaign, former: Action) -> Change:
        if not former.undone:
            raise AlreadySo("That has not been undone.")
        action, party_state = copy(former), locked.campaign_state.parties.get(former.party)
        if action.do == "skip" and not (
            party_state and party_state.now == action.steps[0]["since"]
        ):
            raise Refusal("The clock has moved since. Make a new skip instead.")
        if action.do != "skip" and party_state and action.at > party_state.now:
            raise Refusal("The clock has been turned back to before that. Enter it anew.")
        action.undone = False
        change = Change(Correction.Kind.REDO, action, former, reason)
        change.ends = _clocks_to_put_back(locked, former)
        if action.do == "skip":
            change.copies = _of_steps(change, _steps_undone_with(locked, action))
        return change

    return _with_its_copies(key, redo)


def amending(
    draft: ActionDraft, at: int | None = None, reason: str = "", *, hide: bool = False
) -> ChangeMaker:
    """Put `action` in place of the action that has its key. It keeps that action's dice."""

    def plan(locked: LockedCampaign) -> Change:
        check_direct(draft)
        former = _logged(locked, draft.key)
        action = copy(former)
        if former.do in NOT_ENTERED_DIRECTLY:
            raise Refusal("That cannot become another action. Undo it and enter the new one.")
        action.do, action.steps = draft.steps[0].do, [step.stored() for step in draft.steps]
        action.name, action.note, action.lore = draft.name, draft.note, draft.lore
        # The struck line goes by the new name, which its readers may not be meant to know.
        undiagnosed = not getattr(draft.steps[0], "diagnosed", True)
        betraying = undiagnosed and (action.name, action.note) != (former.name, former.note)
        return _amendment(locked, former, action, at, reason, hide or betraying)

    return plan


def moving(key: str, at: int, reason: str = "", *, hide: bool = False) -> ChangeMaker:
    """Amend only the time of an action."""

    def move(locked: LockedCampaign, former: Action) -> Change:
        if former.do in IMMOVABLE:
            raise Refusal("That cannot be moved in time. Undo it instead.")
        moment = at
        if former.key != key:  # a copy goes as far as the clock of its own party has come
            live = {party_state.id: party_state.now for party_state in locked.campaign_state.live}
            moment = former.at if former.dormant else min(at, live.get(former.party, at))
        return _amendment(locked, former, copy(former), moment, reason, hide)

    return _with_its_copies(key, move)


def backdating(
    draft: ActionDraft, at: int, party: str | None = None, reason: str = ""
) -> ChangeMaker:
    def plan(locked: LockedCampaign) -> Change:
        check_direct(draft)
        campaign = locked.campaign
        if campaign.has_logged(draft.key):
            raise AlreadySo("That has been entered already.")
        check_room(campaign)
        present = locked.party(party, draft.who).key
        then = _party_at(locked, present, draft.who, (at, campaign.log_version + 1))
        action = draft.row(campaign, then, at, locked.author)
        action.late = True
        return Change(Correction.Kind.BACKDATE, action, reason=reason)

    return plan


def _amendment(
    locked: LockedCampaign, former: Action, action: Action, at: int | None, reason: str, hide: bool
) -> Change:
    if action.undone:
        raise Refusal("That has been undone. Restore it first.")
    action.at = former.at if at is None else at
    who = None if action.do == "arrive" else action.steps[0].get("who")
    action.party = _party_at(locked, former.party, who, (action.at, action.entry))
    if action.party != former.party:
        action.entered_in = ""
    if all(getattr(action, name) == getattr(former, name) for name in _AMENDABLE):
        raise AlreadySo("That is how it stands already. Change a field, or its time.")
    return Change(Correction.Kind.AMEND, action, former, reason, hide)


def _party_at(locked: LockedCampaign, party: str, who: str | None, position: Position) -> str:
    party = party_then(locked.campaign, party, who, position)
    party_state = locked.campaign_state.parties.get(party)
    if party_state is None or not 0 <= position[0] <= party_state.now:
        raise Refusal("Choose a moment that has already passed.", "when")
    return party


def _logged(locked: LockedCampaign, key: str) -> Action:
    action = locked.campaign.actions.filter(key=key).first()
    if action is None:
        raise Refusal("There is no such action in this campaign.")
    return action


def _with_its_copies(
    key: str, change_of: Callable[[LockedCampaign, Action], Change]
) -> ChangeMaker:
    """The plan that changes an action and, in the same way, those that were entered with it."""

    def plan(locked: LockedCampaign) -> Change:
        action = _logged(locked, key)
        change = change_of(locked, action)
        for each in _copies_of(locked, action):
            if each.undone == action.undone:
                with suppress(AlreadySo):
                    change.copies.append(change_of(locked, each))
        return change

    return plan


def _copies_of(locked: LockedCampaign, action: Action) -> Iterator[Action]:
    """Find what one click logged along with an action.

    One that took the place of a plan also called that off. A change of house rules is logged once
    for each party, as consecutive and equal entries.
    """
    if action.do != "house_rules":
        yield from locked.campaign.actions.filter(key=calling_off_key(action.key))
        return
    others = len(locked.parties) - 1
    span = (action.entry - others, action.entry + others)
    near = locked.campaign.actions.filter(do=action.do, entry__range=span)
    alike = {each.entry: each for each in near if each.steps == action.steps}
    for direction in (-1, 1):
        entry = action.entry
        while (entry := entry + direction) in alike:
            yield alike[entry]


def _clocks_to_put_back(locked: LockedCampaign, action: Action) -> dict[str, int]:
    """The times that the last undo or restore of an action took from the clocks.

    A party that it ended gets its time back. So does one whose clock an undo moved, if that has
    stood still since.
    """
    last = action.corrections.exclude(kind=Correction.Kind.AMEND).order_by("pk").last()
    present = {party_state.id: party_state.now for party_state in locked.campaign_state.live}
    return {
        party: before
        for party, (before, left_at) in (last.clocks if last else {}).items()
        if present.get(party) == left_at and (left_at is None or action.undone)
    }


def _steps_since(locked: LockedCampaign, skip: Action) -> list[Action]:
    """The scheduled steps that go back with a skip. Any other action stands in its way."""
    party_state, since = locked.campaign_state.parties.get(skip.party), skip.steps[0]["since"]
    standing = locked.campaign.actions.filter(party=skip.party, at__gt=since, undone=False)
    later = list(standing.exclude(pk=skip.pk))
    if party_state is None or party_state.merged or not all(each.scheduled for each in later):
        raise Refusal("Later actions stand on that skip. Undo those first.")
    return later


def _steps_undone_with(locked: LockedCampaign, skip: Action) -> Iterable[Action]:
    undone = locked.campaign.actions.filter(do="skip", party=skip.party, undone=True)
    moment = skip.corrections.order_by("-pk").values("made_at")[:1]
    return undone.filter(at__gt=skip.at, scheduled=True, corrections__made_at=moment).distinct()


def _of_steps(change: Change, steps: Iterable[Action]) -> list[Change]:
    """Undo or restore scheduled steps as `change` does its skip."""
    changes = [Change(change.kind, copy(each), each, change.reason) for each in steps]
    for each in changes:
        each.action.undone = change.action.undone
    return changes
