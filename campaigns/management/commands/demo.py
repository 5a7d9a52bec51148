import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import transaction

from campaigns.management import running
from campaigns.models import User
from campaigns.models.keys import new_key, new_secret
from campaigns.services.campaign.samples import found_sample
from campaigns.services.characters.editing import edit_character
from campaigns.services.members.tokens import make_token

PLAYERS = 3


class Command(BaseCommand):
    help = "Add a sample Totte campaign with a GM and three players, and print their sign-ins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, **options: Any) -> None:
        running.require_backends()
        call_command("migrate", verbosity=0, interactive=False)
        demo = set_up_demo()
        self.stdout.write(json.dumps(demo) if options["json"] else describe(demo))


@transaction.atomic
def set_up_demo() -> dict[str, Any]:
    user, gm_sign_in = new_account("gm")
    gm = found_sample(user, "totte")
    players = []
    for character in gm.campaign.characters.order_by("pk")[:PLAYERS]:
        user, sign_in = new_account(character.name.split()[-1].lower())
        edit_character(gm, character.key, {}, player=gm.campaign.memberships.create(user=user))
        players.append(sign_in | {"character": character.key})
    return {"campaign": gm.campaign_id, "gm": gm_sign_in, "players": players}


def new_account(stem: str) -> tuple[User, dict[str, str]]:
    """An ordinary account, so the link that makes the site's owner still works."""
    username, password = f"{stem}-{new_key()[:6]}", new_secret()
    user = User.objects.create_user(username, password=password)
    return user, {"username": username, "password": password, "token": make_token(user, "Demo")}


def describe(demo: dict[str, Any]) -> str:
    people = [("GM", demo["gm"]), *(("Player", each) for each in demo["players"])]
    sign_ins = (
        "{0}: {username}\n  password: {password}\n  API token: {token}".format(role, **sign_in)
        for role, sign_in in people
    )
    lead = f"Added the sample campaign {demo['campaign']}. These sign-ins are shown only once."
    return "\n\n".join([lead, *sign_ins])
