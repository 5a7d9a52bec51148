"""Discord's side of slash commands, built from its documentation (discord/discord-api-docs).

It follows "Receiving and Responding", "Application Commands" and the reference of components. It
signs what it sends, offers only what was registered, and holds every answer to Discord's limits.
"""

import json
import time
from concurrent.futures import Future
from itertools import count

from django.test import Client
from nacl.signing import SigningKey

from campaigns.discord.commands import responding
from campaigns.discord.commands.registering import definitions
from campaigns.models import DiscordAccount, Membership
from campaigns.services.jobs.effort import TooLong
from tests.support.discord import LONGEST_CONTENT

APPLICATION = "4242"
KEY = SigningKey(bytes(range(32)))
CHANNEL = "700"
EPHEMERAL = 1 << 6
_ids = count(10**17)


def set_up_app(settings):
    settings.DISCORD_APPLICATION_ID = APPLICATION
    settings.DISCORD_PUBLIC_KEY = KEY.verify_key.encode().hex()


def connect(settings, discord):
    """Have the site's calls to Discord go to a stand-in, which takes follow-ups."""
    set_up_app(settings)
    settings.DISCORD_API = f"http://127.0.0.1:{discord.server_port}/api/v10"
    original = rf"/api/v10/webhooks/{APPLICATION}/[\w-]+/messages/@original"
    discord.routes.append(("PATCH", original, lambda query, body: (200, json.dumps(body), {})))


def _at_once(threads, work):
    future = Future()
    try:
        future.set_result(work())
    except TooLong as stopped:
        future.set_exception(stopped)
    return future


def without_threads(monkeypatch):
    """Another thread would not see a test's transaction. A failure is raised, not answered."""
    monkeypatch.setattr(responding, "_begin", _at_once)
    monkeypatch.setattr(responding, "_answer", responding.dispatch.answer)


def signed(body, key=KEY, age=0):
    timestamp = str(int(time.time()) - age)
    signature = key.sign(timestamp.encode() + body).signature.hex()
    return {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}


def deliver(interaction):
    body = json.dumps(interaction).encode()
    client = Client(enforce_csrf_checks=True)
    return client.post("/discord/interactions", body, "application/json", headers=signed(body))


class Answer:
    """All the messages that one interaction brought."""

    def __init__(self, interaction, response, follow_ups):
        self.interaction, self.type = interaction, response["type"]
        self.messages = [response["data"], *follow_ups]
        self.text = "\n".join(each["content"] for each in self.messages)
        # An update stays as private as the message that it replaces.
        new = self.messages[self.type == 7 :]
        self.public = any(not each["flags"] & EPHEMERAL for each in new)
        rows = [row["components"] for each in self.messages for row in each["components"]]
        buttons = [button for row in rows for button in row]
        self.buttons = {button["label"]: button["custom_id"] for button in buttons}
        assert all(0 < len(each["content"]) <= LONGEST_CONTENT for each in self.messages)
        assert all(each["allowed_mentions"] == {"parse": []} for each in self.messages)
        assert len(rows) <= 5
        assert all(0 < len(row) <= 5 for row in rows)
        assert all(len(label) <= 80 and len(key) <= 100 for label, key in self.buttons.items())
        assert len(set(self.buttons.values())) == len(buttons)
        assert not (self.public and buttons)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{'In public' if self.public else 'In private'}: {self.text} {self.buttons}"


class Chatter:
    """A person on Discord, in a server's channel or, with none, in a direct message."""

    def __init__(self, discord, name, channel=CHANNEL):
        self.discord, self.channel, self.parent, self.permissions = discord, channel, None, 0
        self.user = {"id": str(int.from_bytes(name.encode()[:7])), "username": f"{name}_chats"}

    @classmethod
    def linked(cls, discord, who):
        user = who.user if isinstance(who, Membership) else who
        chatter = cls(discord, user.username)
        chatter.user["id"] = str(user.pk)
        fields = {"discord_id": chatter.user["id"], "name": chatter.user["username"]}
        DiscordAccount.objects.get_or_create(fields, user=user)
        return chatter

    def send(self, command, /, **options):
        return self.repeat(self.command(command, **options))

    def command(self, command, /, **options):
        needed = {name for name, each in _options_of(command).items() if each["required"]}
        assert needed <= options.keys()
        return self._interaction(2, {"name": command, "options": _given(command, options)})

    def press(self, answer, label):
        return self.click(answer.buttons[label])

    def click(self, custom_id):
        return self.repeat(self.button(custom_id))

    def button(self, custom_id):
        return self._interaction(3, {"custom_id": custom_id, "component_type": 2})

    def repeat(self, interaction):
        before = len(self.discord.posts)
        response = deliver(interaction)
        assert response.status_code == 200
        return Answer(interaction, response.json(), self.discord.posts[before:])

    def suggestions(self, command, option, typed="", /, **others):
        """The value of each suggestion, by its label."""
        assert _options_of(command)[option]["autocomplete"]
        options = _given(command, others | {option: typed})
        options[-1]["focused"] = True
        response = deliver(self._interaction(4, {"name": command, "options": options})).json()
        choices = response["data"]["choices"]
        assert response["type"] == 8
        assert len(choices) <= 25
        assert all(0 < len(each[part]) <= 100 for each in choices for part in ("name", "value"))
        return {each["name"]: each["value"] for each in choices}

    def read(self):
        """The answer to each command that only reads, as text."""
        seen = {name: self.send(name) for name in ("status", "party", "requests", "news")}
        seen["shared news"] = self.send("news", share=True)
        return {f"/{what}": repr(answer) for what, answer in seen.items()}

    def everything(self):
        """The same, with all that can be suggested to them."""
        seen = {}
        for command in definitions():
            for option in (each["name"] for each in command["options"] if each.get("autocomplete")):
                seen[command["name"], option] = self.suggestions(command["name"], option)
        for action in seen["do", "action"].values():
            seen[action] = self.suggestions("do", "what", action=action)
        for attack in seen["attack", "attack"].values():
            seen[attack] = self.suggestions("attack", "target", attack=attack)
        return self.read() | {f"suggested for {what}": str(each) for what, each in seen.items()}

    def _interaction(self, sort, data):
        place = {"id": self.channel or "900", "parent_id": self.parent}
        member = {"user": self.user, "permissions": str(self.permissions)}
        sender = {"guild_id": "1", "member": member} if self.channel else {"user": self.user}
        number = str(next(_ids))
        return sender | {
            "id": number,
            "application_id": APPLICATION,
            "type": sort,
            "token": f"token-{number}",
            "version": 1,
            "channel": place,
            "channel_id": place["id"],
            "data": data,
        }


def _options_of(command):
    registered = next(each for each in definitions() if each["name"] == command)
    return {option["name"]: option for option in registered["options"]}


def _given(command, options):
    types = {name: each["type"] for name, each in _options_of(command).items()}
    assert all(types[name] == {str: 3, bool: 5}[type(value)] for name, value in options.items())
    return [{"name": name, "type": types[name], "value": value} for name, value in options.items()]
