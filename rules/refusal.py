from rules.facts import Fact, Figure
from rules.wording import say


class Refusal(Exception):  # noqa: N818
    """Something cannot be done, and nothing has changed. The message says what to do instead."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class NotAllowed(Refusal):
    """The member's role does not permit this."""


class Impossible(Refusal):
    """The rules refuse a step. The reason is a fact, since the log and the journal may keep it."""

    def __init__(self, code: str, field: str | None = None, /, **figures: Figure) -> None:
        super().__init__(code, field)
        self.fact = Fact(f"refusal.{code}", figures)

    def __str__(self) -> str:
        return say(self.fact)
