from tests.urls.doors import GMS, Door

DOORS = [
    Door("calendar", GMS),
    Door("calendar_preview", GMS, only="POST"),
    Door("calendar_import", GMS, only="POST"),
]
