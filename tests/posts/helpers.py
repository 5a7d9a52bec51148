from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock.settling import look
from campaigns.sheets.clock.situations import built_in_presets
from campaigns.sheets.posts.markup import DIALECTS
from campaigns.sheets.posts.summary import Summary
from campaigns.sheets.posts.texts import party_status_text, summary_text
from campaigns.sheets.visibility import Viewer
from tests.support.table import campaign_state

PLAIN = DIALECTS["plain"]


def seen_by(member):
    member.campaign.refresh_from_db()
    visibility = look(Viewer.of(member))
    return visibility, visibility.party_state()


def bookmark(member):
    return Summary(*seen_by(member)).end


def summary(member, since=None):
    sheet = Summary(*seen_by(member), since).sheet
    return summary_text(sheet, member.campaign.dates, PLAIN).splitlines()


def status(member):
    return party_status_text(*seen_by(member), PLAIN).splitlines()


def blizzard(gm, lasts):
    campaign = gm.campaign
    campaign.refresh_from_db()
    preset = built_in_presets(campaign.ruleset)["blizzard"]
    everyone = campaign_state(gm).live[0].bodies
    steps = [campaign.read_step(preset.step | {"who": who, "lasts": lasts}) for who in everyone]
    acting.act(gm, ActionDraft(steps, name=preset.name), None)
