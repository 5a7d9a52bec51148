from rules.pain.wording import PAIN_PHRASES

CAIRN_PHRASES = {
    **PAIN_PHRASES,
    "boxes_marked": (
        "{harm}: {points} {kind} point{one:!s}{turned:?, turning {turned} standard critical}."
    ),
    "box_clears.hp": "A {kind} hit point box clears.",
    "box_clears.stamina": "A {kind} Stamina box clears.",
    "boxes_set": "{pool:pool} set to {standard} standard and {critical} critical boxes marked.",
    "stamina.lost": "Loses {points} Stamina, {kind}.{exhausted:? Exhausted.}",
    "stamina.used": "Uses {points} Stamina.{exhausted:? Exhausted.}",
    "stamina.burnt": "Burns {points} Stamina.{exhausted:? Exhausted.}",
    "refusal.spends_while_down": "Only someone who is up can spend Stamina.",
    "refusal.too_little_stamina": "They have only {left} Stamina to spend.",
    "refusal.too_few_boxes": "That row has only {size} boxes.",
    # Cards
    "badge.stat_loss": "stat loss {loss:signed}",
    "course.box": "a {kind} box clears",
    "course.stamina_box": "a Stamina box clears",
    "unconscious": (
        "Unconscious: no actions. Strength {strength} for absorbing damage, armour as usual,"
        " attacked at difficulty {difficulty}."
    ),
    # Settings
    "pool.hp": "Hit points",
    "pool.st": "Stamina",
    "label.max_hp": "Hit points",
    "score.max_hp": "hit points {value}",
    "rule.standard_healing": "Standard damage heals in",
    "help.standard_healing": "The time for one standard hit point box.",
    "rule.critical_healing": "Critical damage heals in",
    "help.critical_healing": "The time for one critical hit point box.",
    "rule.st_standard_healing": "Used Stamina returns in",
    "help.st_standard_healing": "The time for one standard Stamina box.",
    "rule.st_critical_healing": "Burnt Stamina returns in",
    "help.st_critical_healing": "The time for one critical Stamina box.",
}
