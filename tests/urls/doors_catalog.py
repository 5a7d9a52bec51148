from campaigns.models import Disease, Effect, Poison
from tests.urls.doors import IN, SIGN_IN, Door, outcomes

# The admin belongs to no one campaign, so it refuses a stranger as it does a player.
ANY_GM = outcomes(IN, IN, 403, 403, 403, SIGN_IN)


def doors_of(kind, **figures):
    def own_entry(cast):
        return kind.objects.get_or_create(figures, campaign=cast.campaign, name="Ague")[0].pk

    prefix = f"admin:campaigns_{kind._meta.model_name}"
    for page in ("changelist", "add", "import", "export"):
        yield Door(f"{prefix}_{page}", ANY_GM)
    for page in ("change", "history", "delete"):
        yield Door(f"{prefix}_{page}", ANY_GM, object_id=own_entry)


DOORS = [
    Door("admin:index", ANY_GM, page=False),
    Door("admin:jsi18n", ANY_GM, only="GET", page=False),
    *doors_of(Disease, strength=5, healing="2d"),
    *doors_of(Poison, strength=5),
    *doors_of(Effect, lasts="1h"),
]
