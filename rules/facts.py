"""What the rules have to say, as data. `rules.wording` puts it into words."""

from __future__ import annotations

from msgspec import Struct, json


class Fact(Struct, frozen=True, omit_defaults=True, gc=False):
    """A code and its figures. It can be stored, compared and worded anew for each reader."""

    code: str
    figures: dict[str, bool | int | str | Fact | list[Fact] | None] = {}


Figure = bool | int | str | Fact | list[Fact] | None


def fact(code: str, /, **figures: Figure) -> Fact:
    return Fact(code, figures)


def dump_fact(fact: Fact) -> str:
    return json.encode(fact).decode()


def load_fact(text: str) -> Fact | None:
    return json.decode(text, type=Fact) if text else None
