"""How a wound is named inside a sentence. A GM may have typed the wound, or what dealt it."""

import re

_WOUND_WORDS = re.compile(
    r"\b(wound|injury|cut|gash|slash|stab|bite|blow|bruise|bump|knock|burn|scald|graze|scratch"
    r"|sprain|fracture|puncture|laceration|concussion|sting"
    r"|broken|cracked|crushed|bruised|burnt|severed|sprained|torn|twisted)(s|es)?\b",
    re.IGNORECASE,
)
_NEEDS_NO_ARTICLE = re.compile(r"(an?|the|his|her|their)\s", re.IGNORECASE)
_OWNED = re.compile(r"\S+['’]s\s")


def in_sentence(harm: str) -> str:
    return harm[:1].lower() + harm[1:] if harm[1:].islower() else harm


def dealt_by(name: str) -> str | None:
    """For "Rusty spear", "the rusty spear". None for the name of a wound, such as "Sword cut"."""
    if _WOUND_WORDS.search(name):
        return None
    if _OWNED.match(name):
        return name
    return in_sentence(name) if _NEEDS_NO_ARTICLE.match(name) else f"the {in_sentence(name)}"
