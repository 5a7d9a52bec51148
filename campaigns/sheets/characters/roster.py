"""Who is in a campaign, and what is known of one character beyond their health."""

from django.db.models import Count, Max
from msgspec import Struct

from campaigns.sheets.characters.cards import standing_of
from campaigns.sheets.characters.scores import score_labels, shown_scores
from campaigns.sheets.visibility import Visibility
from rules.body import Body
from rules.pain.scale import pain_name


class RosterLine(Struct):
    id: str
    name: str
    player: str
    party: str
    word: str
    ailing: str  # "3 conditions, the worst serious"
    npc: bool
    hidden: bool
    retired: bool
    full: bool


class Particulars(Struct):
    id: str
    name: str
    scores: list[tuple[str, object]]
    gm_notes: str


def roster_of(visibility: Visibility) -> list[RosterLine]:
    players = dict(visibility.campaign.memberships.values_list("pk", "user__username"))
    present = visibility.campaign.wounds.filter(begun=True).values_list("who")
    ailing = {
        who: _say_conditions(count, worst)
        for who, count, worst in present.annotate(Count("pk"), Max("pain"))
        if visibility.knows_fully(who)
    }
    return [
        RosterLine(
            id=body.id,
            name=visibility.name(body.id),
            player=players.get(visibility.cast[body.id].player or "", ""),
            party=visibility.party_name(party_state.id) if len(visibility.party_states) > 1 else "",
            word=standing_of(body)
            if visibility.campaign.open_party or visibility.knows_fully(body.id)
            else "",
            ailing=ailing.get(body.id, ""),
            npc=body.scores.npc,
            hidden=body.scores.hidden,
            retired=body.id in party_state.retired,
            full=visibility.knows_fully(body.id),
        )
        for party_state in visibility.party_states
        for body in visibility.bodies(party_state, retired=True)
    ]


def particulars_of(visibility: Visibility, body: Body) -> Particulars:
    labels, shown = (
        score_labels(visibility.campaign),
        shown_scores(visibility.campaign, body.scores),
    )
    notes = visibility.campaign.characters.get(key=body.id).gm_notes if visibility.is_gm else ""
    scores = [(labels[name], value) for name, value in shown.items()]
    return Particulars(body.id, visibility.name(body.id), scores, notes)


def _say_conditions(count: int, worst: int | None) -> str:
    words = "1 condition" if count == 1 else f"{count} conditions"
    return words if worst is None else f"{words}, {'the worst ' * (count > 1)}{pain_name(worst)}"
