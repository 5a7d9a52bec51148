from django.db import models


class RequestKind(models.TextChoices):
    """What a player can ask for. Each campaign says which of them need no approval."""

    REST = "rest", "Rest or sleep"
    DRINK = "drink", "Drink"
    STAMINA = "stamina", "Spend Stamina"
    TEND = "tend", "Tend their own wounds"
    OFFER = "offer", "Offer treatment"
    ASK = "ask", "Ask for treatment"
    HARM = "harm", "Report harm"
    BLOW = "blow", "Report their blow on a foe"
    ORDER = "order", "Give a standing order"
    OWN = "own", "Keep their own numbers"


def harmless_sorts() -> list[str]:
    """List the kinds of request that do no harm and touch nobody else's character."""
    kinds = (RequestKind.REST, RequestKind.DRINK, RequestKind.STAMINA, RequestKind.TEND)
    return [kind.value for kind in kinds]
