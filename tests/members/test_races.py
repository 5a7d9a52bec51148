from concurrent.futures import ThreadPoolExecutor, wait

from django.db import connection, transaction

from campaigns.models import Role
from campaigns.services.errors import Refusal
from campaigns.services.members import roles


def test_an_heir_who_leaves_during_the_hand_over_is_refused(transactional_db, gm, player):
    def leave():
        try:
            roles.leave(player)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool, transaction.atomic():
        roles.hand_over(gm, player.id)
        leaving = pool.submit(leave)
        wait([leaving], timeout=0.3)  # lets it reach the lock
    assert isinstance(leaving.exception(), Refusal)
    assert gm.campaign.memberships.get(role=Role.GM) == player
