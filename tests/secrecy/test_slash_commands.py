"""What only slash commands can give away. The twins and planted words also read their answers."""

import re

import pytest

from tests.secrecy.furnishing import furnish
from tests.secrecy.plots import LURKER, add_lurker, infect
from tests.support.slash_commands import Chatter
from tests.support.table import act, campaign_state

HOSTILE = "@everyone <@1> *x* [a](//b)"


def bind_again(chat, gm):
    """The scouts have split off since the channel was bound, which has made it private."""
    Chatter.linked(chat, gm).send("bind", party=campaign_state(gm).live[0].id)


def said_aloud(chatter, campaign):
    """All that they can make public, with the button that tells of each action in the log."""
    answers = [chatter.send("party"), chatter.send("news", share=True, again=True)]
    for key in campaign.actions.values_list("key", flat=True):
        answers.append(chatter.click(f"tell:{campaign.id}:{key}"))
    return "\n".join(each.text for each in answers if each.public).lower()


def test_what_a_gm_says_aloud_holds_only_what_every_player_can_read(
    cast, campaign, chat, visitor_for, ada, bo
):
    words = {}
    furnish(cast, "totte", lambda label: words.setdefault(label, f"q{label.replace(' ', '')}q"))
    bind_again(chat, cast.gm)
    aloud = said_aloud(visitor_for("gm").chatter, campaign)
    found = {label for label, word in words.items() if word in aloud}
    assert {"pia ada", "pia wound", "pia note"} <= found
    assert {label for label in found if not label.startswith("pia")} == set()
    assert found.isdisjoint({"pia illness", "pia symptoms", "pia refusal"})  # hers alone
    assert said_aloud(visitor_for("player").chatter, campaign) == aloud


@pytest.mark.parametrize("role", ["gm", "player"])
def test_names_stay_text_and_mention_nobody(cast, campaign, chat, visitor_for, ada, bo, role):
    furnish(cast, "totte", lambda label: HOSTILE + label[-10:])
    bind_again(chat, cast.gm)
    chatter = visitor_for(role).chatter
    answers = [chatter.send(name) for name in ("status", "news", "requests", "undo", "bind")]
    answers += [chatter.send("harm", who=ada, amount="3", what=HOSTILE, note=HOSTILE)]
    answers += [chatter.send("harm", who=HOSTILE), chatter.send("skip", span="1h")]
    said = "\n".join([*(each.text for each in answers), said_aloud(chatter, campaign)])
    assert r"\*x\*" in said
    assert re.findall(r"@everyone|<@1>|\*x\*|\[a\]", said) == []


def test_naming_a_secret_is_refused_just_as_naming_nothing(gm, pia, ada):
    def tries():
        names = ("Lurker", LURKER, "Marsh fever")
        return [
            repr(pia.chatter.send(command, **{option: name}))
            for command, option in (("treat", "who"), ("treat", "what"), ("treat", "healer"))
            for name in names
        ]

    act(gm, "wound", who=ada, kind="open", pain=1)
    before = tries()
    add_lurker(gm, "Lurker")
    infect(gm, ada, name="Marsh fever", delay="3d")
    assert tries() == before
    assert all("not on the list" in each for each in before)
