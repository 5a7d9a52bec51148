"""Which cards a board draws open. The browser keeps the reader's choices in a cookie."""

from django.http import HttpRequest

from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.views.scope import PageScope

COOKIE = "cards"  # "<character>:1|<character>:0", written by folding.js
MOST_OPEN_CARDS = 3
MOST_OPEN_LINES = 4


def open_cards(
    request: HttpRequest, scope: PageScope, characters: list[CharacterSheet]
) -> set[str]:
    """Decide which cards are drawn open.

    Those that the reader has opened, and the others too unless there is much to show.
    """
    cards = [each for each in characters if each.full and not each.bystander]
    if scope.only:
        return {scope.only}
    lines = sum(len(each.present) for each in cards)
    few = len(cards) == 1 or (len(cards) <= MOST_OPEN_CARDS and lines <= MOST_OPEN_LINES)
    chosen = dict(each.partition(":")[::2] for each in request.COOKIES.get(COOKIE, "").split("|"))
    return {each.id for each in characters if chosen.get(each.id, "1" if few else "0") == "1"}
