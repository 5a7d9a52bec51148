"""The commands that enter an action, as a GM's or as a player's request."""

from collections.abc import Callable
from dataclasses import replace

from django.http import QueryDict

from campaigns.discord.commands.calls import (
    PARTY,
    CommandOption,
    Invocation,
    SlashCommand,
    Suggest,
    from_list,
)
from campaigns.discord.commands.choices import Choices, choose, choose_several, matching_several
from campaigns.discord.commands.filling import FormFiller, choices_of
from campaigns.discord.commands.moves import players_forms
from campaigns.discord.commands.outcomes import outcome
from campaigns.discord.commands.replies import Reply
from campaigns.forms.actions import groups_of
from campaigns.forms.actions.base import ActionForm
from campaigns.forms.notes import NoteForm
from campaigns.profiles import askable_in
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.submitting import submit
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.fights.attacks import blow_draft
from campaigns.sheets.fights.attacks import attack_sheet, attacks_of
from rules.parts import State

WhichForm = Callable[[Invocation], str]  # gives the action that the form enters


def _entering(make_draft: Callable[[Invocation], ActionDraft]) -> Callable[[Invocation], Reply]:
    def run(call: Invocation) -> Reply:
        campaign = call.member.campaign
        # A repeat is not judged again, since the first may have made it impossible.
        if not (campaign.has_logged(call.key) or campaign.requests.filter(key=call.key).exists()):
            draft = replace(make_draft(call), key=call.key)
            party = None if draft.who else call.party_state.id
            submit(call.member, draft, party, confirmed=call.confirmed)
        return outcome(call, call.key)

    return run


def _forms(call: Invocation) -> dict[str, type[ActionForm]]:
    ruleset = call.member.campaign.ruleset
    if not call.member.is_gm:
        return players_forms(ruleset)
    return {form.do: form for group in groups_of(ruleset).values() for form in group}


def _titles(call: Invocation) -> Choices:
    return {do: form.title for do, form in _forms(call).items()}


def _care(call: Invocation) -> str:
    askable = askable_in(call.member.campaign.ruleset)
    return next(do for do, each in askable.items() if "healer" in each.fields)


def _filler(call: Invocation, which: WhichForm) -> FormFiller:
    if form := _forms(call).get(which(call)):
        return FormFiller(call, form)
    raise NotAllowed("Only a GM can enter that.")


def _form_command(name: str, description: str, which: WhichForm, **options: str) -> SlashCommand:
    run = _entering(lambda call: _filler(call, which).draft())
    return SlashCommand(name, description, run, _form_options(which, **options))


def _form_options(which: WhichForm, **descriptions: str) -> tuple[CommandOption, ...]:
    def suggest(option: str) -> Suggest | None:
        if option not in ("who", "what", "kind", "healer", "more"):
            return None
        return lambda call, typed: _filler(call, which).suggest(option, typed)

    return tuple(
        CommandOption(option, description, suggest(option), yes_or_no=option == "combat")
        for option, description in descriptions.items()
    )


def _rest(call: Invocation) -> ActionDraft:
    """A GM's form for this sets much else, and has no exertion to begin with."""
    exertion = "sleep" if call["sleep"] == "yes" else "rest"
    field = {"more": f"exertion: {exertion}"} if call.member.is_gm else {"what": exertion}
    options = {name: value for name, value in call.options.items() if name != "sleep"}
    return _filler(replace(call, options=options | field), lambda call: "set").draft()


def _attacks(call: Invocation) -> Choices:
    """The saved attacks of those whom they play and who are up, as "character:attack"."""
    visibility, campaign = call.visibility, call.member.campaign
    bodies = (body for each in visibility.party_states for body in visibility.bodies(each))
    able = [b.id for b in bodies if b.state is State.UP and visibility.knows_fully(b.id)]
    sheets = (
        (who, attack_sheet(campaign, attack, for_gm=False))
        for who, attacks in attacks_of(campaign, able).items()
        for attack in attacks
    )
    return {
        f"{who}:{sheet.key}": f"{visibility.name(who)}: {sheet.name}"
        + (f" ({sheet.force})" if sheet.force else "")
        for who, sheet in sheets
    }


def _chosen_attack(call: Invocation) -> list[str]:
    if not (attacks := _attacks(call)):
        raise Refusal("Nobody of yours who is up has a saved attack. A GM saves them on the site.")
    return choose(attacks, call["attack"], "attack").split(":")


def _targets(call: Invocation) -> Choices:
    visibility, (by, _) = call.visibility, _chosen_attack(call)
    bodies = visibility.bodies(visibility.party_state(who=by))
    return {
        body.id: visibility.name(body.id)
        for body in bodies
        if body.alive and body.id != by and (body.scores.foe or visibility.is_gm)
    }


def _blow(call: Invocation) -> ActionDraft:
    by, attack = _chosen_attack(call)
    targets = choose_several(_targets(call), call["target"], "target")
    return blow_draft(call.member, by, attack, targets, call.key, call["rolled"])


def _readers(call: Invocation) -> Choices:
    return choices_of(NoteForm(None, call.visibility, call.party_state).fields["readers"])


def _note(call: Invocation) -> ActionDraft:
    data = QueryDict(mutable=True)
    readers = choose(_readers(call), call["readers"] or "party", "readers")
    data.update({"key": call.key, "note": call["text"], "readers": readers})
    form = NoteForm(data, call.visibility, call.party_state)
    for errors in form.errors.values():
        raise Refusal(str(errors[0]), "text")
    return form.draft


_WHO = "The character. A GM can name several, with commas."
_NOTE = "A remark for the journal."
_MORE = "Any other field of the form, such as “tags: dirty; absorb: 1”."

_DO = _form_command(
    "do",
    "Anything else that your page or the GM’s panel has a form for.",
    lambda call: choose(_titles(call), call["action"], "action"),
    who=_WHO,
    what="The condition, catalog entry, choice or name that the form asks for.",
    amount="Its main figure, such as points or a height.",
    lasts="For how long, such as 8 hours.",
    kind="Its kind, where the form asks for one.",
    healer="Who gives the care.",
    roll="A die that was rolled elsewhere.",
    combat="It happened in combat.",
    note=_NOTE,
    more=_MORE,
)
_ACTION = CommandOption("action", "What to do.", from_list(_titles), required=True)

COMMANDS = [
    SlashCommand(
        "rest",
        "Settle down to rest or sleep.",
        _entering(_rest),
        (
            CommandOption("sleep", "Sleep, and not only rest.", yes_or_no=True),
            *_form_options(lambda call: "set", who=_WHO, note=_NOTE),
        ),
    ),
    _form_command("drink", "Take a long drink.", lambda call: "drink", who=_WHO, note=_NOTE),
    _form_command(
        "treat",
        "Give, offer or ask for treatment or first aid.",
        _care,
        who="The patient.",
        what="What to treat. By default, the most urgent.",
        healer="Who gives it.",
        roll="For GMs: a die that was rolled elsewhere.",
        note=_NOTE,
    ),
    _form_command(
        "harm",
        "Enter a wound or, as a player, report one.",
        lambda call: "wound",
        amount="The damage, or the strength of the attack.",
        who=_WHO,
        what="What did it, such as Sword cut.",
        kind="The kind of wound, where the rules have kinds.",
        roll="For GMs: a die that was rolled elsewhere.",
        combat="It happened in combat.",
        note=_NOTE,
        more=_MORE,
    ),
    _form_command(
        "effect",
        "Give an effect, from the catalog or by name.",
        lambda call: "effect",
        what="An entry of the catalog, or any name.",
        who=_WHO,
        lasts="For how long, such as 10 rounds.",
        roll="For GMs: the d20 of the first save.",
        note=_NOTE,
        more="Any other field of the form, such as “says: +1d4 on attacks”.",
    ),
    SlashCommand(
        "attack",
        "Strike with a saved attack.",
        _entering(_blow),
        (
            CommandOption("attack", "Who strikes, and with what.", from_list(_attacks), True),
            CommandOption(
                "target",
                "Who is hit.",
                lambda call, typed: matching_several(_targets(call), typed),
                required=True,
            ),
            CommandOption("rolled", "For GMs: the die or damage, if it was rolled elsewhere."),
        ),
    ),
    SlashCommand(
        "note",
        "Write in the journal.",
        _entering(_note),
        (
            CommandOption("text", "What to write.", required=True),
            CommandOption("readers", "By default, the whole party.", from_list(_readers)),
        ),
    ),
    _DO._replace(options=(_ACTION, *_DO.options, PARTY)),
]
