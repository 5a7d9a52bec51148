"""Telling Discord which commands there are."""

from typing import Any

import requests
from django.conf import settings

from campaigns.discord.commands.calls import CommandOption
from campaigns.discord.commands.dispatch import COMMANDS
from campaigns.discord.commands.follow_ups import TIMEOUT_SECONDS, api_session

_STRING, _BOOLEAN = 3, 5
_SERVERS, _DIRECT_MESSAGES = 0, 1
_LONGEST_TEXT = 2000


class RegistrationError(Exception):
    """Its text never quotes the secret."""


def definitions() -> list[dict[str, Any]]:
    return [
        {
            "name": command.name,
            "description": command.description,
            "options": [_definition(option) for option in command.options],
            "contexts": [_SERVERS, _DIRECT_MESSAGES],
        }
        for command in COMMANDS.values()
    ]


def register(client_secret: str) -> None:
    """Put these commands in place of all that the app has."""
    application = settings.DISCORD_APPLICATION_ID
    grant = {"grant_type": "client_credentials", "scope": "applications.commands.update"}
    with api_session() as http:
        granted = _call(http, "POST", "oauth2/token", data=grant, auth=(application, client_secret))
        http.headers["Authorization"] = f"Bearer {granted['access_token']}"
        _call(http, "PUT", f"applications/{application}/commands", json=definitions())


def _definition(option: CommandOption) -> dict[str, Any]:
    common = {"name": option.name, "description": option.description, "required": option.required}
    if option.yes_or_no:
        return common | {"type": _BOOLEAN}
    return common | {
        "type": _STRING,
        "autocomplete": option.suggest is not None,
        "max_length": _LONGEST_TEXT,
    }


def _call(http: requests.Session, method: str, path: str, **content: Any) -> Any:
    try:
        answer = http.request(
            method, f"{settings.DISCORD_API}/{path}", timeout=TIMEOUT_SECONDS, **content
        )
        if answer.ok:
            return answer.json()
    except requests.RequestException:
        raise RegistrationError("Discord could not be reached.") from None
    if answer.status_code == requests.codes.unauthorized:
        raise RegistrationError("Discord does not know that application id and client secret.")
    raise RegistrationError(f"Discord refused (error {answer.status_code}): {answer.text[:500]}")
