"""What Discord sends: the parts of an interaction that are read here."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct, field

Snowflake = Annotated[str, Meta(pattern=r"\A[0-9]{1,20}\Z")]
_MANAGE_CHANNELS = 1 << 4


class InteractionType(IntEnum):
    PING = 1
    COMMAND = 2
    BUTTON = 3
    AUTOCOMPLETE = 4


class DiscordUser(Struct):
    id: Snowflake
    username: Annotated[str, Meta(max_length=100)] = ""


class GuildMember(Struct):
    user: DiscordUser
    permissions: Annotated[str, Meta(pattern=r"\A[0-9]{1,100}\Z")] = "0"


class PartialChannel(Struct):
    id: Snowflake
    parent_id: Snowflake | None = None  # of a thread, its channel


class GivenOption(Struct):
    name: str
    value: str | bool | int | float = ""
    focused: bool = False

    @property
    def text(self) -> str:
        if isinstance(self.value, bool):
            return "yes" if self.value else "no"
        return str(self.value).replace("\0", "").strip()  # PostgreSQL will not look for a NUL


class InteractionData(Struct):
    name: str = ""
    options: list[GivenOption] = []
    custom_id: str = ""


class Interaction(Struct):
    type: InteractionType
    id: str = ""
    token: str = ""
    data: InteractionData = field(default_factory=InteractionData)
    channel: PartialChannel | None = None
    channel_id: Snowflake | None = None
    member: GuildMember | None = None  # in a server
    user: DiscordUser | None = None  # in a direct message

    def __post_init__(self) -> None:
        if self.type is not InteractionType.PING and not (self.id and (self.member or self.user)):
            raise ValueError("An interaction has an id and a sender.")

    @property
    def sender(self) -> DiscordUser:
        sender = self.member.user if self.member else self.user
        assert sender
        return sender

    @property
    def place(self) -> str | None:
        """The id of the channel or thread that it came from."""
        return self.channel.id if self.channel else self.channel_id

    @property
    def manages_channel(self) -> bool:
        return bool(self.member and int(self.member.permissions) & _MANAGE_CHANNELS)
