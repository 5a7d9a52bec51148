from tests.urls.doors import GMS, MEMBERS, Door


def open_cards(cast):
    return [{"patient": cast.ada}, {"patient": cast.bo}]


DOORS = [
    Door("dangers", MEMBERS, only="GET", page=False, asks=open_cards),
    Door("prognosis", MEMBERS, only="GET", page=False),
    Door("skip_preview", GMS, only="GET", page=False),
]
