"""Facts are worded for their reader: in their units, and in their campaign's words."""

import ast
import re
from inspect import getfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Campaign
from campaigns.services.actions.acting import change_rules
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock.settling import look
from campaigns.sheets.actions.odds import odds_of
from campaigns.sheets.visibility import Viewer
from rules.events import Audience
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.wording import Vocabulary, say, say_event, say_working
from tests.engine.playing import Game
from tests.requests.helpers import ask, inbox
from tests.support.install import PROJECT_DIR
from tests.support.steps import plays, quick
from tests.support.table import act, add, board, draft, journal, skip

UNWORDED = re.compile(r"^$|[{}]|(?<!Infection: )\bNone\b|Fact\(|\d[eE][+-]\d")
TEN_FEET = {"do": "fall", "metres": "3.048"}


def test_feet_show_in_odds_workings_and_requests(gm, player, ada):
    change_preferences(gm, imperial=True)
    gm.campaign.refresh_from_db()
    visibility = look(Viewer.of(gm))
    [odds] = odds_of(visibility, visibility.party_state(), draft(gm, who=ada, **TEN_FEET).steps)
    ask(player, who=ada, **TEN_FEET)
    act(gm, who=ada, roll=8, **TEN_FEET)

    [(_, request)] = inbox(gm)
    for text in (f"{odds.title} {odds.remark}", board(gm).journal[0].working, request):
        assert "10 ft" in text
        assert "3.048" not in text


def test_a_working_follows_a_later_change_of_units(gm, ada):
    act(gm, who=ada, roll=8, **TEN_FEET)
    assert "3.048 m" in board(gm).journal[0].working
    change_preferences(gm, imperial=True)
    assert "10 ft" in board(gm).journal[0].working


def test_a_large_or_tiny_number_is_written_out(gm, ada):
    act(gm, "supply", food=1_000_000, water="0.00001")
    assert re.search(r"1,000,000 rations.* 0\.00001 litres", journal(gm)[-1])


def test_the_journal_uses_renamed_pools(outsider):
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset="damage-points"))
    ada = add(gm, "Ada")
    act(gm, "wound", who=ada, points=2, kind="closed")
    act(gm, "set", who=ada, max_dp=25, endurance=9)
    act(gm, "magic", who=ada, points=1)
    skip(gm, "3d")
    change_preferences(gm, points_name="Blood", endurance_name="Wind")

    told = " ".join(journal(gm))
    assert set(re.findall("Blood|Wind|Damage Points|Endurance|DP", told)) == {"Blood", "Wind"}


def test_a_change_of_house_rules_gives_their_values(gm):
    change_rules(gm, {"exposure_interval": 1800, "crippling": False, "puncture_risk": 35})
    line = journal(gm)[-1]
    assert [value for value in ("30 min", ": Off", ": 35") if value not in line] == []


def codes_in(path):
    """The codes that a module spells out. Those that it builds are met in random play."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Call(ast.Name("fact" | "Fact" | "Impossible" as called), [code, *_]):
                options = [code.body, code.orelse] if isinstance(code, ast.IfExp) else [code]
                prefix = "refusal." if called == "Impossible" else ""
                yield from (prefix + it.value for it in options if isinstance(it, ast.Constant))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=repr)
def test_every_code_of_a_rulesets_parts_and_steps_has_a_phrase(ruleset):
    classes = (*ruleset.body_parts, *ruleset.party_parts, *ruleset.step_types)
    codes = {code for path in set(map(getfile, classes)) for code in codes_in(Path(path))}
    assert len(codes) > 50
    assert codes - ruleset.phrases.keys() == set()


def test_every_code_in_the_rules_has_a_phrase_somewhere():
    codes = {code for path in (PROJECT_DIR / "rules").rglob("*.py") for code in codes_in(path)}
    assert codes - Vocabulary().phrases.keys() == set()


def facts_on_cards(party):
    for body in party.bodies.values():
        card = party.describe(body, Audience.GM)
        yield from (*card.circumstances, *card.remarks, *(badge.fact for badge in card.badges))
        course = [*card.outlook, *(each for ailment in card.ailments for each in ailment.course)]
        yield from filter(None, (fact for each in course for fact in (each.fact, each.proviso)))


@pytest.mark.parametrize("ruleset", RULESETS)
@quick
@given(st.data(), st.booleans())
def test_all_that_random_play_tells_can_be_worded(ruleset, data, imperial):
    game, words = Game(ruleset), Vocabulary(imperial, phrases=RULESETS[ruleset].phrases)
    texts = []
    for wait, step in data.draw(plays(ruleset)):
        game.wait(wait)
        try:
            game.do(**step)
        except Refusal as refusal:
            texts.append(str(refusal))
        texts += [say(fact, words) for fact in facts_on_cards(game.sim().party)]
    texts += [say_event(event, "Cut", words) for event in game.events if event.kind != "note"]
    texts += [say_working(event.working, words) for event in game.events if event.working]
    assert [text for text in texts if UNWORDED.search(text)] == []
