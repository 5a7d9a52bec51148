from campaigns.discord.commands.accounts import offer_link
from campaigns.discord.commands.interactions import DiscordUser
from tests.support.slash_commands import set_up_app
from tests.urls.doors import ROLES, SIGNED_IN, Door


class DoorOfTheApp(Door):
    """It is there only once the operator has set up a Discord app."""

    def path(self, cast, **given):
        set_up_app(cast.settings)
        return super().path(cast, **given)


DOORS = [
    DoorOfTheApp("discord_interactions", dict.fromkeys(ROLES, 401), only="POST", page=False),
    DoorOfTheApp("discord_account", SIGNED_IN),
    DoorOfTheApp(
        "link_discord", SIGNED_IN, secret=lambda cast: offer_link(DiscordUser("1", "pia"))
    ),
]
