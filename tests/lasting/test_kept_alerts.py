"""Version 0.1.0 stored alerts and requests as sentences, and no addressee of a private note."""

import json
from pathlib import Path

import pytest

from tests.support.install import Install

DATABASE = Path(__file__).with_name("0.1.0") / "database.sql"
ADD_A_REQUEST_AND_PRIVATE_NOTES = """
    INSERT INTO campaigns_playerrequest
        (key, at, step, name, note, summary, asked_at, status, reason, campaign_id, seat_id)
    SELECT 'plea', 0, json_object('do', 'treat', 'who', own.key, 'target', 'x', 'healer', ilse.key),
        '', '', 'Maren asks Sister Ilse to treat Maren’s Unknown ailment.',
        '2027-01-02 09:00:00', 'waiting', '', own.campaign_id, own.player_id
    FROM campaigns_character own JOIN campaigns_character ilse USING (campaign_id)
    WHERE own.player_id IS NOT NULL AND ilse.name = 'Sister Ilse' LIMIT 1;
    UPDATE campaigns_action SET steps = (
        SELECT json_array(json_object('do', 'note', 'audience', 'owner', 'who', key))
        FROM campaigns_character own
        WHERE own.campaign_id = campaigns_action.campaign_id AND player_id IS NOT NULL
    ) WHERE "do" = 'note'
"""
READ_THEM = """
import json
from tests.alerts.helpers import alerts
from tests.requests.helpers import inbox
request = PlayerRequest.objects.get()
gm = request.campaign.memberships.get(role="gm")
as_gm = alerts(gm)
Membership.objects.filter(pk=gm.pk).update(role="player")
addressees = list({note.addressee for note in Action.objects.filter(do="note")})
print(json.dumps([as_gm, alerts(gm), inbox(request.member), addressees]))
"""


@pytest.mark.slow
def test_they_still_open_and_a_gms_stay_a_gms(tmp_path):
    with Install(tmp_path) as install:
        install.restore(DATABASE.read_text("utf-8") + ADD_A_REQUEST_AND_PRIVATE_NOTES)
        install.run("migrate")
        as_gm, as_player, requests, addressees = json.loads(install.python(READ_THEM))

    assert as_gm[1][0] == "Correction: an entry was undone by gwen: wrong sister"
    assert (len(as_gm), as_player) == (3, [])
    assert addressees == ["pia"]
    assert requests == [["waiting", "Maren asks Sister Ilse to treat Maren’s Unknown ailment."]]
