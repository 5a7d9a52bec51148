"""Remembering what a request was answered, so that its repeats change nothing."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaigns.models import Membership, Receipt
from campaigns.services.errors import Refusal
from campaigns.services.site.slices import delete_in_slices

KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Claim:
    """A key that the caller chose, and a digest of the request that it came with."""

    member: Membership
    key: str
    request_digest: str

    def earlier_answer(self) -> str | None:
        receipt = Receipt.objects.filter(member=self.member, key=self.key).first()
        if receipt and receipt.request_digest != self.request_digest:
            message = "This key came with a different request before. Use a new one."
            raise Refusal(message, "Idempotency-Key")
        return receipt.answer if receipt else None

    def keep(self, answer: str) -> None:
        """Store an answer, for a repeat of the same call.

        Call it in the transaction of the change. If a twin was first, both roll back.
        """
        Receipt.objects.create(
            member=self.member, key=self.key, request_digest=self.request_digest, answer=answer
        )


def purge_old_receipts() -> None:
    delete_in_slices(Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR))
