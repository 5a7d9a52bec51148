"""Alerts and requests hold facts in place of sentences."""

from typing import Any

from django.db import migrations, models

_KINDS = {
    "set": "rest",
    "drink": "drink",
    "stamina": "stamina",
    "wound": "harm",
    "fall": "harm",
    "order": "order",
}
_OTHER_TOPICS = {"stop", "danger", "symptoms", "supplies", "correction"}


def wrap_lines(apps: Any, _: object) -> None:
    """What a GM was told in words may hold any secret, so it is theirs only while they are one."""
    for model in ("Alert", "Dispatch"):
        for message in apps.get_model("campaigns", model).objects.select_related("seat"):
            gm_only = bool(message.seat and message.seat.role != "player")
            message.facts = [
                {"code": "text", "text": line, "gm_only": gm_only} for line in message.facts
            ]
            message.save(update_fields=["facts"])


def classify_requests(apps: Any, _: object) -> None:
    for request in apps.get_model("campaigns", "PlayerRequest").objects.all():
        step, own = request.step, set(request.seat.characters.values_list("key", flat=True))
        who, healer = step["who"], step.get("healer", step["who"])
        request.kind, request.doer = _KINDS.get(step["do"], "tend"), who
        if healer != who and healer not in own:
            request.kind = "ask"
        elif healer != who:
            request.kind, request.doer = "tend" if who in own else "offer", healer
        if "target" in step:
            request.target_what, request.target_cause = _target_of(request)
        request.save()


def _target_of(request: Any) -> tuple[str, str]:
    """The sort of harm and its cause. One that was unknown to the asker stays so."""
    cause = request.campaign.actions.filter(key=request.step["target"]).first()
    if request.summary.endswith("’s Unknown ailment."):
        return "ailment", ""
    if cause:
        return "wound" if cause.do == "fall" else cause.do, cause.key
    return "condition", ""


def keep_silence(apps: Any, _: object) -> None:
    """Players now hear of answers, but not where they had turned off every topic on offer."""
    for choices in apps.get_model("campaigns", "Subscription").objects.filter(seat__role="player"):
        for muted in (choices.muted_in_app, choices.muted_by_email):
            if set(muted) == _OTHER_TOPICS:
                muted.append("request")
        choices.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_webhook_reported")]

    operations = [
        migrations.RenameField("alert", "lines", "facts"),
        migrations.RenameField("dispatch", "lines", "facts"),
        migrations.AddField(
            "playerrequest",
            "kind",
            models.CharField(
                choices=[
                    ("rest", "Rest or sleep"),
                    ("drink", "Drink"),
                    ("stamina", "Spend Stamina"),
                    ("tend", "Tend their own wounds"),
                    ("offer", "Offer treatment"),
                    ("ask", "Ask for treatment"),
                    ("harm", "Report harm"),
                    ("order", "Give a standing order"),
                ],
                default="",
                max_length=10,
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "playerrequest",
            "doer",
            models.CharField(default="", max_length=12),
            preserve_default=False,
        ),
        migrations.AddField(
            "playerrequest", "target_what", models.CharField(blank=True, max_length=20)
        ),
        migrations.AddField(
            "playerrequest", "target_cause", models.CharField(blank=True, max_length=12)
        ),
        migrations.RunPython(wrap_lines),
        migrations.RunPython(classify_requests),
        migrations.RunPython(keep_silence),
    ]
