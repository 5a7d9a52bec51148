"""Who is in a campaign, and what is known of one character beyond their health."""

from django.db.models import Count, Max
from msgspec import Struct

from campaigns.sheets.characters import standing_of
from campaigns.sheets.scores import score_labels, shown_scores
from campaigns.sheets.sight import Sight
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


def roster_of(sight: Sight) -> list[RosterLine]:
    players = dict(sight.campaign.memberships.values_list("pk", "user__username"))
    present = sight.campaign.wounds.filter(begun=True).values_list("who")
    ailing = {
        who: _say_conditions(count, worst)
        for who, count, worst in present.annotate(Count("pk"), Max("pain"))
        if sight.knows_fully(who)
    }
    return [
        RosterLine(
            id=body.id,
            name=sight.name(body.id),
            player=players.get(sight.cast[body.id].player or "", ""),
            party=sight.party_name(world.id) if len(sight.worlds) > 1 else "",
            word=standing_of(body)
            if sight.campaign.open_party or sight.knows_fully(body.id)
            else "",
            ailing=ailing.get(body.id, ""),
            npc=body.scores.npc,
            hidden=body.scores.hidden,
            retired=body.id in world.retired,
            full=sight.knows_fully(body.id),
        )
        for world in sight.worlds
        for body in sight.bodies(world, retired=True)
    ]


def particulars_of(sight: Sight, body: Body) -> Particulars:
    labels, shown = score_labels(sight.campaign), shown_scores(sight.campaign, body.scores)
    notes = sight.campaign.characters.get(key=body.id).gm_notes if sight.is_gm else ""
    scores = [(labels[name], value) for name, value in shown.items()]
    return Particulars(body.id, sight.name(body.id), scores, notes)


def _say_conditions(count: int, worst: int | None) -> str:
    words = "1 condition" if count == 1 else f"{count} conditions"
    return words if worst is None else f"{words}, {'the worst ' * (count > 1)}{pain_name(worst)}"
