"""The operator's one command."""

import io
import json
import re
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qs

import pytest
from django.core.management import CommandError, call_command

from campaigns.discord.commands.registering import definitions
from tests.support.slash_commands import APPLICATION, set_up_app

SECRET = "the-client-secret"
NAME = re.compile(r"[-_a-z0-9]{1,32}")


class Portal(BaseHTTPRequestHandler):
    """Discord's "Client Credentials Grant" and "Bulk Overwrite Global Application Commands"."""

    def do_POST(self):
        grant = {"grant_type": ["client_credentials"], "scope": ["applications.commands.update"]}
        basic = "Basic " + b64encode(f"{APPLICATION}:{SECRET}".encode()).decode()
        asked = (parse_qs(self._body()), self.path, self.headers["Authorization"])
        self._answer(asked == (grant, "/oauth2/token", basic), {"access_token": "granted"})

    def do_PUT(self):
        commands, asked = json.loads(self._body()), (self.path, self.headers["Authorization"])
        if allowed := asked == (f"/applications/{APPLICATION}/commands", "Bearer granted"):
            self.server.commands = commands
        self._answer(allowed, commands)

    def _body(self):
        return self.rfile.read(int(self.headers["Content-Length"])).decode()

    def _answer(self, allowed, content):
        self.send_response(200 if allowed else 401)
        self.end_headers()
        self.wfile.write(json.dumps(content if allowed else {"error": "invalid_client"}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def portal(settings):
    set_up_app(settings)
    with HTTPServer(("127.0.0.1", 0), Portal) as server:
        settings.DISCORD_API, server.commands = f"http://127.0.0.1:{server.server_port}", None
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def register(monkeypatch, secret):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{secret}\n"))
    call_command("register_discord_commands")


def test_one_command_registers_them_all_and_says_what_comes_next(portal, monkeypatch, capsys):
    register(monkeypatch, SECRET)
    said = capsys.readouterr().out
    assert portal.commands == definitions()
    assert "/discord/interactions" in said
    assert f"client_id={APPLICATION}&scope=applications.commands" in said
    assert SECRET not in said


@pytest.mark.parametrize(("secret", "why"), [("wrong", "does not know"), ("", "Give the client")])
def test_a_wrong_secret_is_explained(portal, monkeypatch, secret, why):
    with pytest.raises(CommandError, match=why):
        register(monkeypatch, secret)
    assert portal.commands is None


def test_without_the_settings_it_names_them(monkeypatch):
    with pytest.raises(CommandError, match="WOUNDCLOCK_DISCORD_APPLICATION_ID"):
        register(monkeypatch, SECRET)


@pytest.mark.parametrize("command", definitions(), ids=lambda command: command["name"])
def test_each_definition_keeps_to_discords_limits(command):
    options = command["options"]
    required = [option["required"] for option in options]
    assert all(NAME.fullmatch(each["name"]) for each in (command, *options))
    assert all(0 < len(each["description"]) <= 100 for each in (command, *options))
    assert len({option["name"] for option in options}) == len(options) <= 25
    assert required == sorted(required, reverse=True)
