"""A word of its own is planted in every text field, and looked for in all that each person gets."""

import pytest

from tests.alerts.helpers import work
from tests.secrecy.furnishing import furnish
from tests.secrecy.plots import LURKER
from tests.secrecy.visitor import as_text
from tests.support.discord import TOKEN


@pytest.fixture
def readers(visitor_for, ada, bo):
    return {role: visitor_for(role) for role in ("gm", "player", "other_player")}


def all_that_reaches(visitor):
    answers = map(as_text, visitor.read_everything().values())
    chat = visitor.chatter.everything().values()
    return "\n".join([*answers, *chat, *visitor.messages().values()]).lower()


def test_each_word_reaches_those_who_may_read_it_and_nobody_else(cast, campaign, readers, wall):
    words = {}
    furnish(
        cast, "damage-points", lambda label: words.setdefault(label, f"q{label.replace(' ', '')}q")
    )
    work(wall, hours=7)  # for the status message and the digests
    words |= {"gms npc id": LURKER, "nobody seed": campaign.seed.lower(), "nobody webhook": TOKEN}

    def found_by(role):
        everything = all_that_reaches(readers[role])
        return {label for label, word in words.items() if word in everything}

    def meant_for(*circles):
        return {label for label in words if label.startswith(circles)}

    pias, ottos, gms = found_by("player"), found_by("other_player"), found_by("gm")
    assert pias - meant_for("pia") == set()
    assert ottos - meant_for("pia", "otto") == set()
    assert gms & meant_for("nobody") == set()
    # The search is worth something only if it finds each word where it belongs.
    assert meant_for("pia") - pias == set()
    assert meant_for("otto") - ottos == set()
    assert meant_for("gms") - gms == set()
