import pytest
from django.utils import timezone

from campaigns.models import Campaign


@pytest.fixture
def wall(time_machine, gm):
    time_machine.move_to("2027-03-01T12:00:00+00:00", tick=False)
    Campaign.objects.update(visited_at=timezone.now())
    return time_machine
