"""The commands that say which campaign is meant, and what a person's link does."""

from dataclasses import replace

from django.db import transaction

from campaigns.discord.commands import accounts
from campaigns.discord.commands.calls import (
    CommandOption,
    Invocation,
    SlashCommand,
    from_list,
    parties,
)
from campaigns.discord.commands.choices import Choices, choose
from campaigns.discord.commands.replies import Reply, strong, text
from campaigns.models import BoundChannel, DiscordAccount, Subscription
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.locking import lock


def _campaigns(call: Invocation) -> Choices:
    return {key: member.campaign.name for key, member in call.memberships.items()}


def _campaigns_run(call: Invocation) -> Choices:
    return {key: name for key, name in _campaigns(call).items() if call.memberships[key].is_gm}


def _in_named_campaign(call: Invocation) -> Invocation:
    if not (run := _campaigns_run(call)):
        raise NotAllowed("Only a GM can do this.")
    return replace(call, campaign_id=choose(run, call["campaign"], "campaign"))


def _parties(call: Invocation) -> Choices:
    return parties(_in_named_campaign(call))


def _bind(call: Invocation) -> Reply:
    if not (call.interaction.member and (place := call.interaction.place)):
        raise Refusal("Use this in the server’s channel or thread where the party plays.")
    campaign, names = _in_named_campaign(call).gm.campaign, _parties(call)
    party = choose(names, call["party"], "party")
    fields = {"campaign": campaign, "party": party, "entry": campaign.log_version}
    with transaction.atomic():
        binding, _ = BoundChannel.objects.select_for_update().get_or_create(fields, id=place)
        _check_may_change(call, binding)
        BoundChannel.objects.filter(id=place).update(**fields, news={})
    return Reply(
        [
            f"This channel is bound to {strong(campaign.name)} ({text(names[party])}).",
            "Members can now show here, to all who read it, what that whole party knows.",
        ]
    )


def _unbind(call: Invocation) -> Reply:
    for binding in BoundChannel.objects.filter(id=call.interaction.place or ""):
        _check_may_change(call, binding)
        binding.delete()
    return Reply(["This channel is bound to no campaign, so every answer here is private."])


def _check_may_change(call: Invocation, binding: BoundChannel) -> None:
    """Whoever manages the channel may too, or a stranger could keep it by binding it first."""
    if binding.campaign_id not in _campaigns_run(call) and not call.interaction.manages_channel:
        raise NotAllowed("Only a GM of its campaign, or whoever manages this channel, can do this.")


def _choose_campaign(call: Invocation) -> Reply:
    campaigns = _campaigns(call)
    chosen = choose(campaigns, call["name"], "name")
    DiscordAccount.objects.filter(pk=call.account.pk).update(campaign=chosen)
    return Reply([f"Outside a bound channel, your commands now mean {strong(campaigns[chosen])}."])


def _mention(call: Invocation) -> Reply:
    wanted, campaign = call["me"] == "yes", call.member.campaign
    choice = {"mention": call.account.discord_id if wanted else ""}
    with transaction.atomic():
        member = lock(call.member, gm_only=False, archived_too=True)
        Subscription.objects.update_or_create(choice, member=member)
    if not wanted:
        return Reply([f"No post of {strong(campaign.name)} will mention you."])
    lines = [f"{strong(campaign.name)} will mention you when it posts a danger to your character."]
    if not campaign.webhooks.filter(dead=False).exists():
        lines.append("It posts nothing yet: a GM has to give it a webhook, in its settings.")
    return Reply(lines)


def _unlink(call: Invocation) -> Reply:
    accounts.unlink(call.account.user)
    return Reply([f"You are no longer linked to {strong(call.account.user.username)}."])


COMMANDS = [
    SlashCommand(
        "bind",
        "For GMs: make this channel or thread a party’s own.",
        _bind,
        (
            CommandOption("campaign", "Needed if you run several.", from_list(_campaigns_run)),
            CommandOption("party", "Needed if they have split up.", from_list(_parties)),
        ),
    ),
    SlashCommand("unbind", "For GMs: make every answer in this channel private again.", _unbind),
    SlashCommand(
        "campaign",
        "Choose the campaign that you mean outside a bound channel.",
        _choose_campaign,
        (CommandOption("name", "One of yours.", from_list(_campaigns), required=True),),
    ),
    SlashCommand(
        "mention",
        "Be mentioned when the party knows that your character is in danger.",
        _mention,
        (CommandOption("me", "Whether to be mentioned.", required=True, yes_or_no=True),),
    ),
    SlashCommand("unlink", "Unlink your Discord account from Woundclock.", _unlink),
]
