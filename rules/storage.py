"""Worlds as text, and back."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct, json

from rules.fields import Figures
from rules.pain.afflictions import Disease
from rules.pain.contagion import Contagious
from rules.world import World

# Raise this when a release changes what a rule does. History before the upgrade is then sealed.
RULES_VERSION = 2


class Saga(Struct):
    """A whole campaign, as far as the rules know it. The first party is the one it began with."""

    version: int
    parties: dict[str, World]

    @property
    def live(self) -> list[World]:
        return [world for world in self.parties.values() if not world.merged]

    @property
    def hidden(self) -> set[str]:
        return {who for world in self.live for who in world.hidden}

    @property
    def dead(self) -> set[str]:
        return {body.id for world in self.live for body in world.bodies.values() if not body.alive}

    @classmethod
    def begin(cls, party: str, ruleset: str) -> "Saga":
        return cls(RULES_VERSION, {party: World(party, ruleset)})


def dump(saga: Saga) -> str:
    return _encoder.encode(saga).decode()


def load(text: str) -> Saga:
    return _saga_decoder.decode(text)


def copy_of(world: World) -> World:
    return _world_decoder.decode(_encoder.encode(world))


def fingerprint(world: World) -> bytes:
    return _encoder.encode(world)


def _flatten(value: Fraction | Figures) -> str:
    return str(value) if isinstance(value, Fraction) else _figures_as_text(value)


@lru_cache(maxsize=4096)
def _figures_as_text(figures: Figures) -> str:
    return figures.model_dump_json(exclude_defaults=True)


@lru_cache(maxsize=4096)
def _rebuild(kind: type[Any], text: str) -> Any:
    """Both kinds are immutable, and most campaigns hold the same few values over and over."""
    if kind is Fraction:
        return Fraction(*map(int, text.split("/")))  # as text, "1e999999999" would take for ever
    return (Disease if kind is Contagious else kind).model_validate_json(text)


_encoder = json.Encoder(enc_hook=_flatten)
_saga_decoder = json.Decoder(Saga, dec_hook=_rebuild)
_world_decoder = json.Decoder(World, dec_hook=_rebuild)
