"""What a command answers, and the messages that Discord makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, Self

from campaigns.sheets.posts.markup import MARKDOWN, in_parts

Message = dict[str, Any]

text, strong, item = MARKDOWN.text, MARKDOWN.strong, MARKDOWN.item.format

MOST_ROWS = 5  # of buttons, under one message
EPHEMERAL = 1 << 6
_NO_LINK_PREVIEWS = 1 << 2
_ROW, _BUTTON = 1, 2


class ButtonStyle(IntEnum):
    PLAIN = 2
    GO = 3
    DANGER = 4


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle


@dataclass(frozen=True)
class Reply:
    """Lines of Markdown, in which users' words are escaped already. It is private unless told."""

    lines: Sequence[str] = ()
    rows: Sequence[Sequence[Button]] = ()
    public: bool = False
    replaces: bool = False  # the message whose button was pressed

    def __add__(self, other: Self) -> "Reply":
        """Join two replies into a private one."""
        return Reply([*self.lines, *other.lines], [*self.rows, *other.rows])

    def messages(self) -> list[Message]:
        """Cut it to Discord's size, with the buttons under the last part."""
        flags = _NO_LINK_PREVIEWS if self.public else _NO_LINK_PREVIEWS | EPHEMERAL
        messages: list[Message] = [
            {"content": part, "flags": flags, "allowed_mentions": {"parse": []}, "components": []}
            for part in in_parts("\n".join(self.lines))
        ]
        messages[-1]["components"] = [
            {"type": _ROW, "components": [{"type": _BUTTON, **each._asdict()} for each in row]}
            for row in self.rows
            if row
        ]
        return messages


def as_edit(message: Message) -> Message:
    """An edit cannot say whether a message is private."""
    return message | {"flags": _NO_LINK_PREVIEWS}
