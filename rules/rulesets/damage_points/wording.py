from rules.pain.wording import PAIN_PHRASES

POINT_PHRASES = {
    **PAIN_PHRASES,
    "points_lost": "{harm}: {points:points}, {kind}.",
    "points_set": "{words.points} set to {points:plain}.",
    "wasted": "{harm}: {points:points} lost.",
    "gone.scar": "{harm} is gone, leaving a scar.",
    "regains": "Regains a point of {words.points}.",
    "regains.magic": "Regains {points:points} by magic.",
    "magic": "Healed by magic: {points:points}{over:? over {over:duration}}.",
    "cure": "a healer's cure",
    "cure.needless": "There is no infection to cure.",
    "infection.begins": "A {level} infection sets in.",
    "infection.stays": "The infection stays {level}.",
    "infection.eases": "The infection eases to {level}.",
    "infection.worsens": "The infection worsens to {level}.",
    "infection.gone": "The infection is gone.",
    "infection.ease_roll": "d100 = {roll}, eases on 1–{on}",
    "infection.worsen_roll": "d100 = {roll}, worsens on 1–{on}",
    "refusal.above_maximum": "Their maximum is {most}. Raise that first.",
    "refusal.too_many_spells": "A character can be under {most} spells at once.",
    "refusal.too_many_wounds": (
        "A character can have {most:number} wounds and scars. Remove some first."
    ),
    # Cards
    "badge.infection": "{level} infection",
    "infection.toll": (
        "The infection {healing}{loss:?, costs {loss:points} a day}{downs:? and keeps them down}."
    ),
    "infection.slows": "halves natural healing",
    "infection.holds": "stops natural healing",
    "course.regains": "regains a point",
    "course.magic": "magic restores a point",
    "course.infection": "the infection may turn",
    # Settings
    "pool.dp": "{words.points}",
    "pool.endurance": "{words.endurance}",
    "label.max_dp": "{words.points}",
    "score.max_dp": "maximum {words.points} {value}",
    "rule.death_at": "Death at",
    "help.death_at": "A character dies at this many {words.points}, or fewer.",
    "rule.natural_healing": "A point heals in",
    "help.natural_healing": "The time to regain one point of {words.points}.",
}
