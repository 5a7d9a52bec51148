from functools import cache
from zoneinfo import available_timezones


@cache
def time_zone_choices() -> dict[str, str]:
    places = sorted(name for name in available_timezones() if "/" in name)
    return {name: name.replace("_", " ") for name in ["UTC", *places]}
