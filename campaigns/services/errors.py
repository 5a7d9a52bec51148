from rules.refusal import NotAllowed, Refusal

__all__ = ["AlreadySo", "CatchingUp", "NotAllowed", "Refusal", "Stale", "TooMuchToReplay"]


class CatchingUp(Refusal):
    """The clock has work to finish first. The same request will do shortly."""


class AlreadySo(Refusal):
    """The log already stands as was asked, as it does for the second of two clicks."""


class TooMuchToReplay(Refusal):
    """A replay has used up its budget."""


class Stale(Refusal):
    """The campaign has changed since a preview. Nothing is done until it is seen again."""
