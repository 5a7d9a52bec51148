"""A note's Markdown as HTML. Nothing in it can run, or load from another site."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def is_web_address(link: str) -> bool:
    return bool(_WEB_ADDRESS.match(link))


class _Notes(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return is_web_address(url)


# Headings would break into the outline of the page.
_NOTES = _Notes("commonmark", {"html": False, "breaks": True}).disable(
    ["image", "heading", "lheading"]
)


@lru_cache(maxsize=256)
def note_html(text: str) -> Markup:
    html = _NOTES.render(text)
    return Markup(html.replace("<a href=", '<a rel="nofollow ugc noreferrer" href='))
