from collections.abc import Mapping
from copy import copy
from hashlib import blake2b
from typing import NamedTuple, Self

Rolls = dict[str, int]


class Die(NamedTuple):
    """A roll that the rules make, and which way it is good for the character."""

    purpose: str
    sides: int
    good_high: bool

    @property
    def best(self) -> int:
        return self.sides if self.good_high else 1

    @property
    def worst(self) -> int:
        return 1 if self.good_high else self.sides


_SEED_DIE = Die("seed", 10**9, good_high=True)


class Dice:
    """Dice that are named rather than counted, so that no roll depends on another.

    A roll is read from the recorded ones if it is there, and else derived from the seed.
    """

    def __init__(self, seed: str, recorded: Mapping[str, int] | None = None) -> None:
        self._seed = seed
        self._recorded = recorded or {}
        self.made: Rolls = {}

    def roll(self, die: Die, who: str, cause: str) -> int:
        """Roll a die. `cause` is a step's id or, for the clock's own rolls, has the game second."""
        name = f"{who}/{die.purpose}/{cause}/d{die.sides}"
        face = self._recorded.get(name)
        if face is None:
            face = self._from_seed(name, die.sides)
        self.made[name] = face
        return face

    def roll_seed(self, who: str, cause: str) -> int:
        """Make one roll that stands, on the record, for more than could go there."""
        return self.roll(_SEED_DIE, who, cause)

    def seeded(self, seed: int) -> "Dice":
        """Dice for more rolls than could go on record. All follow from one that does."""
        return Dice(str(seed))

    def foreign(self, rolls: Mapping[str, int]) -> Rolls:
        """Those of some rolls that this seed would not give, and so only a record can."""
        return {
            name: face
            for name, face in rolls.items()
            if face != self._from_seed(name, int(name.rpartition("/d")[2]))
        }

    def only_from_seed(self, rolls: Rolls) -> bool:
        """Whether some rolls that these dice made would fall the same without the record."""
        return not self.foreign({name: rolls[name] for name in rolls if name in self._recorded})

    def take_made(self) -> Rolls:
        made, self.made = self.made, {}
        return made

    def fork(self) -> Self:
        """The same dice, for a look ahead whose rolls must not go on record."""
        twin = copy(self)
        twin.made = {}
        return twin

    def _from_seed(self, name: str, sides: int) -> int:
        digest = blake2b(f"{self._seed}/{name}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % sides + 1
