"""Finding the command or the button's handler that an interaction is for, and running it."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from campaigns.discord.commands import (
    accounts,
    acting,
    clock,
    outcomes,
    reading,
    requests,
    setting_up,
    undoing,
)
from campaigns.discord.commands.calls import Invocation, SlashCommand
from campaigns.discord.commands.choices import Choices
from campaigns.discord.commands.interactions import Interaction, InteractionType
from campaigns.discord.commands.replies import ButtonStyle, Reply, strong, text
from campaigns.models import UnconfirmedCommand
from campaigns.models.keys import derived_key
from campaigns.notify.links import link_to
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.errors import Refusal
from campaigns.services.site.rates import count_for_user

COMMANDS: dict[str, SlashCommand] = {
    command.name: command
    for module in (reading, acting, requests, clock, undoing, setting_up)
    for command in module.COMMANDS
}
QUESTIONS_KEPT_FOR = timedelta(days=1)
_OUT_OF_DATE = "That button is out of date. Send the command again."


def answer(interaction: Interaction) -> Reply:
    """Carry out a command or the press of a button."""
    if not (call := call_of(interaction)):
        return _offer_link(interaction)
    try:
        count_for_user(call.account.pk, "posts")
        if interaction.type is InteractionType.BUTTON:
            return _press(call)
        return _run(call, interaction.data.name)
    except Refusal as refusal:
        typed = interaction.type is InteractionType.COMMAND  # a button has no option to blame
        where = f"{strong(refusal.field)}: " if typed and refusal.field else ""
        return Reply([where + text(str(refusal))])


def suggest(interaction: Interaction) -> Choices:
    """Complete the option that is being typed. What would be refused has no suggestions."""
    call, command = call_of(interaction), COMMANDS.get(interaction.data.name)
    focused = next((each for each in interaction.data.options if each.focused), None)
    if not (call and command and focused):
        return {}
    option = next((each for each in command.options if each.name == focused.name), None)
    call.typing = True
    try:
        count_for_user(call.account.pk, "posts")
        return option.suggest(call, focused.text) if option and option.suggest else {}
    except Refusal:
        return {}


def call_of(interaction: Interaction) -> Invocation | None:
    if not (account := accounts.account_of(interaction.sender)):
        return None
    options = {each.name: each.text for each in interaction.data.options if each.text}
    return Invocation(interaction, account, derived_key("discord", interaction.id), options)


def _offer_link(interaction: Interaction) -> Reply:
    address = link_to("link_discord", accounts.offer_link(interaction.sender))
    return Reply(
        [
            f"First link your Discord account to your Woundclock account: <{address}>",
            f"The link works once, for {accounts.LINK_MINUTES} minutes. Show it to nobody.",
            "Then send your command again.",
        ]
    )


def _run(call: Invocation, name: str) -> Reply:
    if name not in COMMANDS:
        raise Refusal("This server no longer has that command.")
    try:
        return COMMANDS[name].run(call)
    except NeedsConfirmation as warning:
        return _ask_first(call, name, warning)


def _ask_first(call: Invocation, name: str, warning: NeedsConfirmation) -> Reply:
    now = timezone.now()
    UnconfirmedCommand.objects.filter(made_at__lt=now - QUESTIONS_KEPT_FOR).delete()
    command = {"member": call.member, "name": name, "options": call.options}
    UnconfirmedCommand.objects.get_or_create(command, key=call.key)
    go_ahead = call.button("Go ahead", "confirm", call.key, warning.stamp, style=ButtonStyle.DANGER)
    lines = [strong(str(warning)), "Nothing has been done yet."]
    return Reply(lines, [[go_ahead, call.button("Cancel", "cancel")]])


def _confirm(call: Invocation, key: str, stamp: str) -> Reply:
    asked = UnconfirmedCommand.objects.filter(made_at__gte=timezone.now() - QUESTIONS_KEPT_FOR)
    if not (command := asked.filter(key=key, member=call.member).first()):
        raise Refusal(_OUT_OF_DATE)
    return _run(replace(call, key=key, options=command.options, confirmed=stamp), command.name)


_BUTTONS: dict[str, Callable[..., Reply]] = {
    "confirm": _confirm,
    "cancel": lambda call: Reply(["Nothing was done."]),
    "tell": outcomes.tell_party,
    "approve": requests.approve,
    "decline": requests.decline,
    "withdraw": requests.withdraw,
    "carry-on": clock.carry_on,
    "undo": undoing.review_undo,
    "undo-reviewed": undoing.undo,
}


def _press(call: Invocation) -> Reply:
    """Handle a button. A private answer takes the place of the message that it was under."""
    match call.interaction.data.custom_id.split(":"):
        case [verb, campaign, *arguments] if verb in _BUTTONS:
            reply = _BUTTONS[verb](replace(call, campaign_id=campaign), *arguments)
            return replace(reply, replaces=not reply.public)
    raise Refusal(_OUT_OF_DATE)
