import sys
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from campaigns.discord.commands.dispatch import COMMANDS
from campaigns.discord.commands.registering import RegistrationError, register

_INSTALL = "https://discord.com/oauth2/authorize?client_id={}&scope=applications.commands"


class Command(BaseCommand):
    help = "Register the slash commands with Discord. It asks for the app's client secret."

    def handle(self, **options: Any) -> None:
        if not settings.DISCORD_APPLICATION_ID:
            raise CommandError(
                "Set WOUNDCLOCK_DISCORD_APPLICATION_ID and WOUNDCLOCK_DISCORD_PUBLIC_KEY first."
            )
        # Not an argument, which the shell's history and the list of processes would show.
        secret = getpass("Client secret: ") if sys.stdin.isatty() else sys.stdin.readline()
        if not (secret := secret.strip()) or not secret.isascii():
            raise CommandError("Give the client secret from the app's OAuth2 page.")
        try:
            register(secret)
        except RegistrationError as error:
            raise CommandError(error) from None
        self.stdout.write(
            f"Registered {len(COMMANDS)} commands. The secret was not stored.\n"
            f"Interactions Endpoint URL: {settings.SITE_URL}{reverse('discord_interactions')}\n"
            f"Add the app to a server: {_INSTALL.format(settings.DISCORD_APPLICATION_ID)}"
        )
