"""A small invented calendar, as other programs export it."""

WEEK = ["1st", "2nd", "3rd"]


def month(name, days, in_leap_years=None, **keys):
    return {"name": name, "numberOfDays": days, "numberOfLeapYearDays": in_leap_years} | keys


def simple(**keys):
    calendar = {
        "currentDate": {"year": 4, "month": 0, "day": 0},
        "months": [month("Sow", 10), month("Fair", 0, 1, intercalary=True), month("Reap", 10)],
        "weekdays": [{"name": name} for name in WEEK],
        "leapYear": {"rule": "custom", "customMod": 4},
    }
    return {"calendar": calendar | keys}


def span(name, length, **keys):
    return {"name": name, "type": "month", "length": length, "interval": 1} | keys


def fantasy(now=(4, 0, 1), static=(), **keys):
    year = {"global_week": WEEK, "first_day": 1, "timespans": [span("Sow", 10), span("Reap", 10)]}
    return {
        "static_data": {"year_data": year | keys} | dict(static),
        "dynamic_data": dict(zip(("year", "timespan", "day"), now, strict=True)),
    }
