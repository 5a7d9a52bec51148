"""The safety stop's reasons: which of them a viewer may know, and in what words."""

from campaigns.sheets.labels import Labels
from campaigns.sheets.sight import Sight
from rules.stops import Peril, Stop
from rules.world import World

_PERILS = {
    Peril.CRITICAL: "{name}’s {harm} is about to turn critical.",
    Peril.DOWN: "{name} has gone down.",
    Peril.DEATH: "{name} is about to die{of}.",
}
_SUDDEN = "{name}’s {harm} is critical from its onset."


def stop_causes(sight: Sight, world: World) -> list[str]:
    """The actions whose labels this party's hold needs."""
    return [stop.cause for stop in sight.parties[world.id].stops]


def known_stops(sight: Sight, stops: list[Stop]) -> list[Stop]:
    if sight.is_gm:
        return stops
    return [stop for stop in stops if not stop.secret and _concerns(sight, stop)]


def harm_of(stop: Stop, labels: Labels) -> str:
    """Its name as it stands inside a sentence."""
    return in_sentence(labels.harm(stop.what, stop.cause))


def in_sentence(harm: str) -> str:
    return harm[:1].lower() + harm[1:] if harm[1:].islower() else harm


def say_stop(
    sight: Sight, stop: Stop, labels: Labels, wording: dict[Peril, str] | None = None
) -> str:
    """Why the clock holds or, in another `wording`, what is to come."""
    held = _SUDDEN if stop.sudden else _PERILS[stop.peril]
    sentence = wording[stop.peril] if wording else held
    harm = harm_of(stop, labels)
    of, reason = (f" of {harm}", f" from {harm}") if stop.what else ("", "")
    return sentence.format(name=sight.name(stop.who), harm=harm, of=of, reason=reason)


def _concerns(sight: Sight, stop: Stop) -> bool:
    in_plain_view = stop.peril is Peril.DOWN or stop.what == "wound"
    in_company = any(stop.who in world.bodies for world in sight.worlds)
    return stop.who in sight.own or (in_plain_view and in_company and sight.campaign.open_party)
