from typing import IO

from django.db import transaction

from campaigns.models import Campaign, Membership
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock, touch
from campaigns.sheets.clock.status import game_time
from campaigns.timekeeping.calendars import Spec, dump_spec
from campaigns.timekeeping.calendars.files import (
    MOST_BYTES,
    CalendarFileError,
    Imported,
    read_calendar_file,
)


def read_calendar(campaign: Campaign, file: IO[bytes], name: str = "") -> Imported:
    """The file's calendar, with its present date as the campaign's. Saves nothing."""
    today = campaign.dates.day(game_time(campaign))
    try:
        return read_calendar_file(file.read(MOST_BYTES + 1), today, name)
    except CalendarFileError as error:
        raise Refusal(str(error), "file") from None


@transaction.atomic
def set_calendar(member: Membership, spec: Spec) -> None:
    """Events are kept in game seconds, so this renames them all and moves none."""
    campaign = lock(member).campaign
    campaign.calendar = dump_spec(spec)
    campaign.save(update_fields=["calendar"])
    touch(campaign)
