"""The safety stop's reasons: which of them a viewer may know, and in what words."""

from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from campaigns.sheets.wound_names import dealt_by, in_sentence
from rules.facts import fact
from rules.party import PartyState
from rules.stops import Peril, Stop

_PERILS = {
    Peril.CRITICAL: "{name}’s {harm} is about to turn critical.",
    Peril.DOWN: "{name} has gone down{reason}.",
    Peril.DEATH: "{name} is about to die{of}.",
}
_SUDDEN = "{name}’s {harm} is critical from its onset."


def stop_causes(visibility: Visibility, party_state: PartyState) -> list[str]:
    """The actions whose labels this party's hold needs."""
    return [stop.cause for stop in visibility.parties[party_state.id].stops]


def known_stops(visibility: Visibility, stops: list[Stop]) -> list[Stop]:
    if visibility.is_gm:
        return stops
    return [stop for stop in stops if not stop.secret and _concerns(visibility, stop)]


def harm_of(stop: Stop, labels: Labels) -> str:
    """Its name as it stands after "Tobin's"."""
    weapon = _weapon_of(stop, labels)
    return f"wound from {weapon}" if weapon else cause_of(stop, labels)


def cause_of(stop: Stop, labels: Labels) -> str:
    """Its name as it stands after "goes down from"."""
    return _weapon_of(stop, labels) or in_sentence(labels.harm(stop.what, stop.cause))


def _weapon_of(stop: Stop, labels: Labels) -> str | None:
    return dealt_by(labels.harm(stop.what, stop.cause)) if stop.what == "wound" else None


def in_own_words(visibility: Visibility, stop: Stop, labels: Labels, mood: str) -> str:
    """A stop as its ruleset words it, if it has a phrase for that peril and harm, or that peril."""
    codes = f"peril.{mood}.{stop.peril}.{stop.what}", f"peril.{mood}.{stop.peril}"
    code = next((each for each in codes if each in visibility.campaign.rules.phrases), None)
    if code is None:
        return ""
    return visibility.say(fact(code, name=visibility.name(stop.who), harm=harm_of(stop, labels)))


def say_stop(
    visibility: Visibility, stop: Stop, labels: Labels, wording: dict[Peril, str] | None = None
) -> str:
    """Why the clock holds or, in another `wording`, what is to come."""
    if own := in_own_words(visibility, stop, labels, "coming" if wording else "held"):
        return own
    held = _SUDDEN if stop.sudden else _PERILS[stop.peril]
    sentence = wording[stop.peril] if wording else held
    harm, cause = harm_of(stop, labels), cause_of(stop, labels)
    # Everyone sees a fall, but the effect behind it may be a secret.
    named = stop.what and (wording or visibility.is_gm or stop.peril is not Peril.DOWN)
    dies = "from" if _weapon_of(stop, labels) else "of"
    of, reason = (f" {dies} {cause}", f" from {cause}") if named else ("", "")
    return sentence.format(name=visibility.name(stop.who), harm=harm, of=of, reason=reason)


def _concerns(visibility: Visibility, stop: Stop) -> bool:
    in_plain_view = stop.peril is Peril.DOWN or stop.what == "wound"
    in_company = any(stop.who in party_state.bodies for party_state in visibility.party_states)
    return stop.who in visibility.own or (
        in_plain_view and in_company and visibility.campaign.open_party
    )
