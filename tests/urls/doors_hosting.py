from tests.urls.doors import ANYONE, ROLES, Door

DOORS = [
    # No beat runs during this test, and anyone may learn that.
    Door("healthz", dict.fromkeys(ROLES, 503), only="GET", page=False),
    Door(
        "bundle",
        ANYONE,
        only="GET",
        page=False,
        file=lambda cast: "site.css",
    ),
]
