"""Someone who tries every door in the URL list, and keeps all that they are sent."""

import re
from copy import deepcopy
from functools import cached_property

from django.core import mail
from django.db import transaction
from django.urls import reverse

from campaigns.services.members.tokens import make_token
from tests.conftest import client_for
from tests.urls.doors import IN, all_doors

_POLL_TOKEN = re.compile(r'name="token" value="(\w+)"')
_NEEDS_A_TOKEN = 401


def as_text(response):
    """The status, every header and cookie, and the body."""
    head = [response.status_code, response.serialize_headers().decode(), response.cookies]
    body = response.content.decode(errors="backslashreplace")
    return "\n".join(map(str, head)) + f"\n\n{body}"


class Visitor:
    def __init__(self, cast, role, channel, chatter):
        self.cast, self.role, self.channel, self.chatter = cast, role, channel, chatter
        self.member = getattr(cast, role)
        self.client = client_for(self.member)
        self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {make_token(self.member.user, 'Bot')}"
        self.poll_token = ""

    @cached_property
    def doors(self):
        """Those that let them in, with their arguments. Making one may add to the campaign."""
        return {
            door: {name: build(self.cast) for name, build in door.arguments.items()}
            for door in all_doors()
            if self.methods(door)
        }

    def methods(self, door):
        return [m for m in door.methods if door.access[m][self.role] in (IN, _NEEDS_A_TOKEN)]

    def read_everything(self):
        return self._answers(
            ("GET", door, fields)
            for door in self.doors
            if "GET" in self.methods(door)
            for fields in [{}, *door.asks(self.cast)]
        )

    def read_campaign(self):
        """A third of the work of `read_everything`."""
        doors = (door for door in self.doors if door.in_a_campaign and "GET" in self.methods(door))
        return self._answers(("GET", door, {}) for door in doors)

    def pry(self, keys):
        """Name each of `keys`, by field, in every address, query and form of a campaign."""
        return self._answers(
            (method, door, fields)
            for door in all_doors()
            if door.in_a_campaign
            for method in door.methods
            for fields in self._tries(door, method, keys)
        )

    def poll(self):
        """As an open page does it: with the token of the last answer."""
        path = reverse("poll", args=[self.member.campaign_id])
        response = self.client.get(path, {"token": self.poll_token}, headers={"HX-Request": "true"})
        if response.content:
            self.poll_token = _POLL_TOKEN.search(response.text)[1]
        return response

    def messages(self):
        """The emails and channel posts that have come since they last looked."""
        theirs = [each for each in mail.outbox if each.to == [self.member.user.email]]
        emails = [(each.subject, each.extra_headers, each.body) for each in theirs]
        sent = {"emails": emails, "posts": self.channel.posts[:], "edits": self.channel.edits[:]}
        mail.outbox[:] = [each for each in mail.outbox if each not in theirs]
        self.channel.posts.clear()
        self.channel.edits.clear()
        return {what: "\n".join(map(str, each)) for what, each in sent.items()}

    def ask(self, method, door, fields):
        """It leaves no trace, so that no answer depends on which doors were tried before."""
        in_path = {name: fields[name] for name in door.arguments.keys() & fields.keys()}
        path = door.path(self.cast, **self.doors.get(door, {}) | in_path)
        sent = {name: value for name, value in fields.items() if name not in in_path}
        cookies = deepcopy(self.client.cookies)
        with transaction.atomic():
            if method == "GET":
                response = self.client.get(path, sent)
            elif door.name.startswith("api:"):
                response = self.client.post(path, door.data | sent, "application/json")
            else:
                response = self.client.post(path, door.data | sent)
            transaction.set_rollback(True)
        self.client.cookies = cookies
        return response

    def _answers(self, requests):
        return {" ".join(map(str, each)): self.ask(*each) for each in requests}

    def _tries(self, door, method, keys):
        if method not in self.methods(door):
            yield dict.fromkeys(door.arguments, keys["who"])
            return
        yield from door.asks(self.cast) if method == "POST" else []
        yield from ({name: key} for name in door.arguments for key in sorted(set(keys.values())))
        yield from ({name: key} for name, key in keys.items() if name not in door.arguments)
