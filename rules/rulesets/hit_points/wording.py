"""The phrases of Hit Points. `rules.wording` explains how they are written."""

from collections.abc import Callable

from rules.common.wording import COMMON_PHRASES
from rules.wording import Phrases

_ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


def _counter(one: str, many: str) -> Callable[[int], str]:
    return lambda count: f"{count} {one if count == 1 else many}"


_COUNTS = {
    "hit_points": _counter("hit point", "hit points"),
    "temporary_points": _counter("temporary hit point", "temporary hit points"),
    "hit_dice": _counter("hit die", "hit dice"),
    "levels": _counter("level", "levels"),
    "successes": _counter("success", "successes"),
    "failures": _counter("failure", "failures"),
}

_EVENTS = {
    "damage": ("{harm}: {points} damage.{massive:? That is enough to kill outright.}"),
    "healing": "Healed{harm:? by }{harm}: {points:hit_points}{spare:?, with {spare} to spare}.",
    "regains.hit_points": "Regains {points:hit_points}.",
    "hit_points_set": "Hit points set to {points}.",
    "temporary.gained": "Has {points:temporary_points}{harm:? from }{harm}.",
    "temporary.kept": "Still has {points:temporary_points}: they do not add up.",
    "death_save.made": "A death save succeeds: {so_far}.",
    "death_save.failed": "{twice:?Two death saves fail}{twice:!A death save fails}: {so_far}.",
    "death_save.rallies": "A death save brings them round.",
    "death_save.tally": "{successes:successes}, {failures:failures}",
    "stable": "Is stable.",
    "first_aid": "First aid by {healer} {worked:?succeeds}{worked:!fails}.",
    "short_rest.begins": (
        "Begins a short rest of {seconds:duration}{dice:?, to spend up to {dice:hit_dice}}."
    ),
    "short_rest.ends": (
        "Finishes a short rest{dice:?, and spends {dice:hit_dice} to regain {points:hit_points}}."
    ),
    "hit_die.spent": "Spends a hit die, and regains {points:hit_points}.",
    "short_rest.broken": "The short rest is broken off by {why:interruption}.",
    "long_rest.begins": "Begins a long rest.",
    "long_rest.ends": (
        "Finishes a long rest{spoiled:?, which does not heal or refresh}."
        "{points:? Regains {points:hit_points}.}{dice:? Regains {dice:hit_dice}.}"
    ),
    "long_rest.lengthened": "The long rest takes {seconds:duration} more for {why:interruption}.",
    "long_rest.abandoned": "The long rest is cut short by {why:interruption}.",
    "interruption.damage": "damage",
    "interruption.exertion": "exertion",
    "interruption.fight": "a fight",
    "interruption.zero": "a drop to 0 hit points",
    "exhaustion.gained": "{harm}: gains {levels:levels} of exhaustion.",
    "exhaustion.lost": "Loses {levels:levels} of {sort:level_sort}.",
    "exhaustion.freed": "Rest can now take off {levels:levels} of {want:level_sort}.",
    "exhaustion.unchanged": "Exhaustion stays as it is.",
    "level_sort.exhaustion": "exhaustion",
    "level_sort.hunger": "exhaustion from hunger",
    "level_sort.thirst": "exhaustion from thirst",
    "level_sort.suffocation": "exhaustion from lack of air",
}

_WORKINGS = {
    "scale.half": "half of {points} → {scaled}",
    "scale.double": "twice {points} → {scaled}",
    "damage.soaked": "{points} off temporary hit points",
    "fall.height": "a fall of {metres:metres}",
    "death_save.roll": "d20 = {face}{bonus:? ({bonus:signed})} against {figure}",
    "death_save.blow": "{critical:?a critical hit}{critical:!damage} at 0 hit points",
    "stable.roll": "d4 = {face}, so a hit point in {face} h",
    "first_aid.roll": "d20 = {face}{bonus:? ({bonus:signed})} against {figure}",
    "first_aid.entered": "outcome entered",
    "hit_die": "d{sides} = {face}{con:? ({con:signed})} → {points}",
    "day.water": "{percent}% of the day’s water",
    "day.fasted": "{days} days without food",
}

_REFUSALS = {
    "above_maximum": "Their maximum is {most}. Raise that first.",
    "beyond_the_die": "Their hit die is a d{sides}. Enter what it showed, without the modifier.",
    "no_hit_dice": "They have no hit dice left. A long rest brings them back.",
    "whole_already": "They have all their hit points.",
    "nobody_can_rest": "Nobody in the party has a hit point to rest with.",
    "rested_lately": "Another long rest can begin only in {seconds:duration}.",
    "not_dying": "That character is not dying.",
    "rests_already": "They are on a short rest already.",
    "rests_at_zero": "Nobody can rest at 0 hit points. Heal them first.",
    "rests_in_a_fight": "Nobody can rest in a fight. End it first.",
}

_CARDS = {
    "pool.hp": "Hit points",
    "pool.hit_dice": "Hit dice",
    "on_a_short_rest": "on a short rest",
    "on_a_long_rest": "on a long rest",
    "without_air": "without air",
    "exhaustion.levels": "{levels:levels}",
    "exhaustion.toll": "Exhausted: {penalty:signed} on every d20 test. Level {fatal} kills.",
    "badge.stable": "stable",
    "badge.temporary": "{points} temporary",
    "badge.exhaustion": "exhaustion {level}",
    "badge.until.exhaustion": "a long rest takes off one",
    "badge.until.hunger": "needs a full day’s food, then rest",
    "badge.until.thirst": "needs a full day’s water, then rest",
    "badge.until.suffocation": "until they can breathe",
    "course.death_save": "next death save",
    "course.death_save_in_turn": "a death save on each of their turns",
    "course.comes_round": "regains 1 hit point",
    "course.short_rest": "the short rest ends{dice:?, with up to {dice:hit_dice}}",
    "course.long_rest": "the long rest ends",
    "course.may_rest": "another long rest can begin",
    "course.level_of": "a level of {want:level_sort}",
    "course.freed": "rest can take off {want:level_sort}",
    "course.fasts": "day {days} without food ends (exhaustion begins with day {of})",
    "course.hunger_save": "a save against hunger (Constitution, {figure})",
    "course.weather_save": "a save against the {type} (Constitution, {figure})",
    "course.march_save": "a save for the forced march (Constitution, {figure})",
    "course.no_breath": "breath runs out",
    "course.suffocates": "dies for lack of air",
    "proviso.pace": "at this pace",
    "proviso.ration": "on this ration",
}

_ADVICE = {
    "odds.death_save": "{name}: a death save, d20{bonus:? {bonus:signed}} against {figure}",
    "odds.first_aid": "{name}: first aid, d20{bonus:? {bonus:signed}} against {figure}",
    "odds.outcome_entered": "{name}: first aid",
    "odds.cold": "{name}: the next hour of cold",
    "odds.bears_it": "bears it",
    "odds.exhausted": "gains exhaustion",
    "odds.cold_kills": "A night of it can kill. Protection above 0 spares them.",
    "odds.rallies": "comes round",
    "odds.stable": "is stable",
    "odds.fails_twice": "fails twice",
    "care.first_aid": "{healer:name} tries first aid once",
    "care.short_rest": "a short rest, with as many hit dice as it takes",
    "remedy.first_aid": "First aid by {healer:name} ({chance})",
    "remedy.magic": "Heal…",
    # The safety stop's words and a forecast's, where those for a wound would make no sense.
    "peril.held.critical": "{name} is about to reach exhaustion 5, from {harm}. One more kills.",
    "peril.coming.critical": "{name} will reach exhaustion 5 from {harm}",
    "peril.certain.critical": "{name} reaches exhaustion 5 from {harm}",
    "peril.possible.critical": "{name} may reach exhaustion 5 from {harm}",
    "peril.held.death.dying": "{name} is about to fail a last death save.",
    "peril.coming.death.dying": "{name} will fail a last death save",
    "peril.certain.death.dying": "{name} fails a last death save",
    "peril.possible.death.dying": "{name} may fail a last death save",
}

_SCORES = {
    "label.max_hp": "Hit points",
    "score.max_hp": "hit points {value}",
    "label.hit_dice": "Hit dice",
    "help.hit_dice": "How many; usually their level",
    "score.hit_dice": "{value:hit_dice}",
    "label.hit_die": "Hit die",
    "help.hit_die": "Its sides: 8 for a d8",
    "score.hit_die": "hit die d{value}",
    "label.con": "Constitution modifier",
    "help.con": "For hit dice and held breath",
    "score.con": "Constitution modifier {value:signed}",
    "label.healing": "Healing ability",
    "score.healing": "healing ability {value:plain}",
    # Codes are shared by all rulesets, and these scores mean something else in the others.
    "help.max_hp": "Their maximum",
    "help.healing": "Their bonus at first aid",
    "help.protection": "Above 0, no saves against heat or cold",
    **{f"label.save_{key}": f"{name} save" for key, name in _ABILITIES.items()},
    **{f"help.save_{key}": "The whole bonus" for key in _ABILITIES},
    **{f"score.save_{key}": f"{name} save {{value:signed}}" for key, name in _ABILITIES.items()},
}

_HOUSE_RULES = {
    "rule.dying": "At 0 hit points",
    "help.dying": "What becomes of a character who drops to 0. A foe always dies.",
    "rule.dying.saves": "They make death saves",
    "rule.dying.dead": "They die",
    "rule.short_rest": "A short rest takes",
    "help.short_rest": "Hit dice are spent at its end.",
    "rule.long_rest": "A long rest takes",
    "help.long_rest": "It begins by itself with sleep. A fight or damage makes it an hour longer.",
    "rule.rest_gap": "Time between long rests",
    "help.rest_gap": "From the end of one to the start of the next.",
    "rule.long_rest_heals": "A long rest heals",
    "help.long_rest_heals": "Hit points: “all”, a number, or dice such as “1d3”.",
}

HIT_POINT_PHRASES: Phrases = {
    **COMMON_PHRASES,
    **_COUNTS,
    **_EVENTS,
    **_WORKINGS,
    **{f"refusal.{code}": phrase for code, phrase in _REFUSALS.items()},
    **_CARDS,
    **_ADVICE,
    **_SCORES,
    **_HOUSE_RULES,
}
