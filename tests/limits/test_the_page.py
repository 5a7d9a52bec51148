import re

from django.conf import settings

from campaigns.api.access import FAILURES_PER_MINUTE
from campaigns.catalog import problems
from campaigns.forms.members.accounts import LONGEST_NAME
from campaigns.models import Action, Campaign, Character, Correction, Party, Token
from campaigns.services.campaign import founding
from campaigns.services.characters import editing, parties
from campaigns.services.clock import controls
from campaigns.services.fights.attacks import MOST_ATTACKS
from campaigns.services.fights.foes import MOST_KINDS
from campaigns.services.members import invitations, tokens
from campaigns.services.requests import asking
from campaigns.services.site.rates import PER_MINUTE
from campaigns.timekeeping import pace
from campaigns.transfer import layout
from rules import timers
from rules.common import marks, plans, roster
from rules.common.effects.course import MOST_EFFECTS
from rules.common.effects.terms import MOST_STAGES
from rules.common.routine import MOST_BLOCKS
from rules.pain.conditions import MOST_CONDITIONS
from rules.quantities import dice_text, durations, fields
from rules.quantities.durations import DAY
from rules.rulesets.damage_points.injuries import MOST_WOUNDS
from rules.rulesets.damage_points.steps import MOST_SPELLS
from tests.support.install import PROJECT_DIR

YEAR, MB = 365 * DAY, 2**20


def length(field, *models):
    (shared,) = {model._meta.get_field(field).max_length for model in models}
    return shared


IN_THE_CODE = {
    "campaigns that one user runs, archived ones included": founding.MOST_CAMPAIGNS,
    "people in a campaign": invitations.MOST_MEMBERS,
    "invitation links that work at once": invitations.MOST_INVITATIONS,
    "API tokens of a user": tokens.MOST_TOKENS,
    "parties at once": parties.MOST_PARTIES,
    "characters in a campaign, retired ones included": editing.MOST_IN_A_CAMPAIGN,
    "characters in a party, and targets of one action": roster.MOST_CHARACTERS,
    "characters that a player makes": editing.MOST_PER_PLAYER,
    "characters in a campaign, with the foes that were cleared away": editing.MOST_EVER,
    "kinds of foe that a campaign remembers": MOST_KINDS,
    "saved attacks of a character or a kind of foe": MOST_ATTACKS,
    "NPCs in one batch": editing.MOST_IN_A_BATCH,
    "a player's requests that wait for a GM": asking.MOST_WAITING,
    "a player's requests in a day": asking.MOST_IN_A_DAY,
    "conditions on the pain scale": MOST_CONDITIONS,
    "wounds and scars in Damage Points": MOST_WOUNDS,
    "healing spells at work": MOST_SPELLS,
    "lasting injuries": marks.MOST_MARKS,
    "effects": MOST_EFFECTS,
    "stages of an effect": MOST_STAGES,
    "points in one blow": fields.MOST_POINTS,
    "dice in one roll": dice_text.MOST_DICE,
    "sides of a die": dice_text.MOST_SIDES,
    "one skip": controls.LONGEST_SKIP // YEAR,
    "a typed duration": durations.LONGEST // YEAR,
    "a campaign": timers.END_OF_TIME // YEAR,
    "game time in a real hour": pace.FASTEST_RATE / DAY,
    "a scheduled step": pace.LONGEST_STEP / DAY,
    "blocks in a daily routine": MOST_BLOCKS,
    "plans of a party": plans.MOST_PLANS,
    "steps in a plan": plans.MOST_STEPS,
    'steps in all of a party\'s plans, with one for each whom "everyone" means': plans.MOST_HELD,
    "times that a plan falls due": plans.MOST_TIMES,
    "times that a plan falls due in an hour": durations.HOUR / plans.SHORTEST_REPEAT,
    "a user name": LONGEST_NAME,
    "a campaign's name": length("name", Campaign),
    "the name of a character, party, harm or token": length(
        "name", Character, Party, Action, Token
    ),
    "a note": length("note", Action),
    "a note's link": length("link", Action),
    "the GM's notes on a character": length("gm_notes", Character),
    "the reason for a correction": length("reason", Correction),
    "entries of one kind in a catalog or its file": problems.MOST_ENTRIES,
    "a catalog file": problems.MOST_BYTES / MB,
    "a campaign file, in or out": layout.MOST_BYTES / MB,
    "a campaign's log and journal": settings.CAMPAIGN_MEGABYTES,
    "a form or an API body": settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MB,
    "a request with its files": settings.MAX_REQUEST_BYTES / MB,
    "forms and buttons, for a user": PER_MINUTE["posts"],
    "forecasts, for a user": PER_MINUTE["forecasts"],
    "campaign imports, exports, samples and journal files, for a user": PER_MINUTE["copies"],
    "API requests, for a token": settings.API_RATE,
    "API requests with a wrong token, for an address": FAILURES_PER_MINUTE,
}


def test_the_page_of_limits_gives_the_figures_in_the_code():
    page = (PROJECT_DIR / "docs/limits.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+) \| ([\d,.]+)", page, re.MULTILINE)
    assert {what: float(figure.replace(",", "")) for what, figure in rows} == IN_THE_CODE
