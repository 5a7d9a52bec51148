"""A party's retired characters, packed away so that hundreds of them cost play next to nothing."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from functools import cache, partial, reduce
from operator import or_
from types import GenericAlias
from typing import Any, Self

from msgspec import Struct, json
from msgspec.structs import replace

from rules.body import Body
from rules.encoding import flatten, rebuild
from rules.ruleset import Ruleset

# Bodies are much alike, so they compress well together. Retiring one packs its batch anew.
BATCH_SIZE = 100


class RetiredBatch(Struct, frozen=True):
    who: tuple[str, ...]
    hidden: tuple[str, ...]
    packed: bytes  # their bodies without their ids, as compressed JSON

    @classmethod
    def of(cls, bodies: list[Body]) -> Self:
        hidden = tuple(body.id for body in bodies if body.scores.hidden)
        packed = zlib.compress(_encoder.encode([replace(body, id="") for body in bodies]))
        return cls(tuple(body.id for body in bodies), hidden, packed)


class Retirees(MutableMapping[str, Body]):
    """Bodies by id, in the order in which they retired.

    Who they are, and who is hidden, is known without unpacking. A body that is read is a copy.
    """

    def __init__(self, ruleset: Ruleset, batches: Iterable[RetiredBatch] = ()) -> None:
        self._ruleset = ruleset
        self.batches = list(batches)

    @classmethod
    def of(cls, ruleset: Ruleset, bodies: list[Body]) -> Self:
        starts = range(0, len(bodies), BATCH_SIZE)
        return cls(ruleset, (RetiredBatch.of(bodies[n : n + BATCH_SIZE]) for n in starts))

    @property
    def hidden(self) -> set[str]:
        return {who for batch in self.batches for who in batch.hidden}

    def unpacked(self) -> dict[str, Body]:
        return {body.id: body for batch in self.batches for body in self._bodies_in(batch)}

    def take_in(self, other: Self) -> None:
        self.batches += other.batches

    def __len__(self) -> int:
        return sum([len(batch.who) for batch in self.batches])

    def __iter__(self) -> Iterator[str]:
        return iter([who for batch in self.batches for who in batch.who])

    def __contains__(self, who: object) -> bool:
        return any(who in batch.who for batch in self.batches)

    def __getitem__(self, who: str) -> Body:
        batch = self.batches[self._number_of(who)]
        return self._bodies_in(batch)[batch.who.index(who)]

    def __setitem__(self, who: str, body: Body) -> None:
        self.pop(who, None)
        has_room = self.batches and len(self.batches[-1].who) < BATCH_SIZE
        company = self._bodies_in(self.batches.pop()) if has_room else []
        self.batches.append(RetiredBatch.of([*company, body]))

    def __delitem__(self, who: str) -> None:
        number = self._number_of(who)
        rest = [body for body in self._bodies_in(self.batches[number]) if body.id != who]
        self.batches[number : number + 1] = [RetiredBatch.of(rest)] if rest else []

    def __ror__(self, others: dict[str, Body]) -> dict[str, Body]:
        return others | self.unpacked()

    def __eq__(self, other: object) -> bool:
        """The same bodies can be packed differently, as by another release."""
        if isinstance(other, Retirees):
            return self.batches == other.batches or self.unpacked() == other.unpacked()
        return isinstance(other, Mapping) and self.unpacked() == other

    def _number_of(self, who: str) -> int:
        for number, batch in enumerate(self.batches):
            if who in batch.who:
                return number
        raise KeyError(who)

    def _bodies_in(self, batch: RetiredBatch) -> list[Body]:
        bodies = bodies_decoder(self._ruleset).decode(zlib.decompress(batch.packed))
        for who, body in zip(batch.who, bodies, strict=True):
            body.id = who
        return bodies


@cache
def bodies_decoder(ruleset: Ruleset) -> json.Decoder[list[Body]]:
    body: Any = Body
    shape: Any = GenericAlias(list, body[reduce(or_, ruleset.body_parts)])
    return json.Decoder(shape, dec_hook=partial(rebuild, ruleset))


_encoder = json.Encoder(enc_hook=flatten)
