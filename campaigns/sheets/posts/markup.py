"""Keeping users' text as text in other programs' markup."""

import re
from collections.abc import Callable, Iterable
from textwrap import wrap
from typing import NamedTuple

from campaigns.models import Markup

LONGEST_PART = 1990  # Discord takes 2,000 characters

_SPECIAL = re.compile(r"[\\`*_~|\[\]<>#&]|^[-+=]|(?<=\d)[.)](?= )|:(?=\S*:|//)", re.MULTILINE)
_ZERO_WIDTH_SPACE = "\u200b"


def escape_markdown(text: str) -> str:
    """Make text stay text in Markdown.

    For CommonMark and Discord. No backslash stops a mention, but a space of no width does.
    """
    return _escape_plain(_SPECIAL.sub(r"\\\g<0>", text))


def length_of(text: str) -> int:
    """Count an emoji as two, which is safe whichever way the receiver counts it."""
    return len(text.encode("utf-16-le")) // 2


def in_parts(text: str, longest: int = LONGEST_PART) -> list[str]:
    """Cut text between lines. A line that no part could hold is first broken between words."""
    parts: list[str] = []
    for whole in text.splitlines():
        for line in [whole] if length_of(whole) <= longest else wrap(whole, longest // 2):
            if parts and length_of(f"{parts[-1]}\n{line}") <= longest:
                parts[-1] += f"\n{line}"
            else:
                parts.append(line)
    return parts


def _escape_plain(text: str) -> str:
    return text.replace("@", f"@{_ZERO_WIDTH_SPACE}")


def _escape_tags(text: str) -> str:
    """Forums share no way to quote a bracket, but none takes it for a tag if a space follows.

    RPoL reads both sorts: <b> for style, and [Private to …] to hide a line.
    """
    return re.sub(r"[\[<@&]", rf"\g<0>{_ZERO_WIDTH_SPACE}", text)


class Dialect(NamedTuple):
    """One forum's markup.

    Only bold and lists, which every forum of its kind has. Discord and BBCode have no tables.
    """

    escape: Callable[[str], str]
    bold: str = "{}"
    item: str = "{}"
    items: str = "{}"

    def text(self, words: str) -> str:
        return self.escape(" ".join(words.split()))

    def strong(self, words: str) -> str:
        return self.bold.format(self.text(words))

    def listing(self, title: str, lines: Iterable[str]) -> str:
        """Make a list of lines that are marked up already."""
        items = self.items.format("\n".join(map(self.item.format, lines)))
        return f"{self.strong(title)}\n{items}"


UNMARKED = Dialect(str)  # for an email, which nobody pastes into a forum
DIALECTS: dict[str, Dialect] = {
    Markup.PLAIN: Dialect(_escape_plain),
    Markup.MARKDOWN: Dialect(escape_markdown, "**{}**", "- {}"),
    Markup.BBCODE: Dialect(_escape_tags, "[b]{}[/b]", "[*]{}", "[list]\n{}\n[/list]"),
    Markup.RPOL: Dialect(_escape_tags, "<b>{}</b>", "• {}"),
}
MARKDOWN = DIALECTS[Markup.MARKDOWN]
