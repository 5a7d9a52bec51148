"""Telling a GM that the past is closed to corrections, and why."""

from campaigns.models import Campaign, SealReason


def sealed_notice(because: str) -> str:
    return (
        f"This campaign’s past is sealed, because {SealReason(because).label}. All that had "
        "happened stays as it was, but can no longer be undone or amended. "
        "What you enter from now on can."
    )


def why_sealed(campaign: Campaign) -> SealReason | None:
    seals = campaign.checkpoints.filter(sealed=True).order_by("number")
    because = seals.values_list("sealed_because", flat=True).last()
    return SealReason(because) if because else None
