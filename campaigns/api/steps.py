"""A posted step. The rules' own models check it and describe it; this adds what surrounds it."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    TypeAdapter,
    ValidationError,
    create_model,
)
from pydantic.json_schema import JsonSchemaValue

from campaigns.api.bodies import Name, PartyId
from campaigns.catalog.cells import KINDS
from campaigns.models import Campaign, Entry
from campaigns.models.catalog_text import fold
from campaigns.services.actions.acting import NOT_ENTERED_DIRECTLY
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.errors import Refusal
from rules.common.plans import MOST_STEPS
from rules.quantities.fields import whole
from rules.rulesets import RULESETS
from rules.step import Step, StepFields
from rules.steps import InvalidStep, explain
from rules.timers import END_OF_TIME

_WORDS = ("name", "note", "entry")


class Envelope(BaseModel):
    at: Annotated[int, whole(0, END_OF_TIME)] | None = Field(
        None, description="A game second that has passed, to enter the action then."
    )
    party: PartyId = None
    name: Name = Field("", description="What to call the harm.")
    note: str = Field("", max_length=2000, pattern=r"^[^\x00]*$", description="In Markdown.")
    entry: Name = Field("", description="For a disease, poison or effect: its name in the catalog.")


class PostedStep(Envelope):
    model_config = ConfigDict(extra="allow")

    def draft_in(self, campaign: Campaign) -> ActionDraft:
        """Figures that are given overrule the catalog entry's."""
        fields = dict(self.model_extra or {})
        fields.pop("id", None)  # a scenario's own; the log gives each action a key
        if fields.get("do") == "plan" and isinstance(fields.get("steps"), list):
            return self._plan_in(campaign, fields)
        fields, name, lore = _with_entry(campaign, fields, self.entry)
        step = campaign.read_step(fields)
        return ActionDraft([step], name=self.name or name, note=self.note, lore=lore)

    def _plan_in(self, campaign: Campaign, fields: StepFields) -> ActionDraft:
        """Make the draft of a plan.

        A plan is one action, so its steps share one name, one note and one catalog entry.
        """
        steps = fields["steps"]
        if len(steps) > MOST_STEPS or not all(isinstance(step, dict) for step in steps):
            raise Refusal(f"Give a list of {MOST_STEPS} steps at most.", "steps")
        own = self.model_dump(include=set(_WORDS), exclude_defaults=True)
        words: dict[str, Any] = {}
        for word in _WORDS:
            given = [each[word] for each in (own, *steps) if word in each]
            if any(each != given[0] for each in given):
                raise Refusal(f"A plan has one {word}. Make a plan for each.", f"steps.{word}")
            words |= {word: given[0]} if given else {}
        try:
            shared = Envelope.model_validate(words)
        except ValidationError as error:
            raise InvalidStep(explain(error)) from None
        held, name, lore = [], shared.name, None
        for step in steps:
            figures = {field: step[field] for field in step if field not in ("id", *_WORDS)}
            entry = shared.entry if "entry" in step or "entry" in own else ""
            figures, its_name, its_lore = _with_entry(campaign, figures, entry)
            name, lore = name or its_name, lore or its_lore
            held.append(figures)
        due = fields["in"] if isinstance(fields.get("in"), str) else ""
        plan = campaign.read_step(fields | {"steps": held} | ({"in": 1} if due else {}))
        return ActionDraft([plan], name=name, note=shared.note, lore=lore, due=due)

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: Any, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        """Which model applies depends on the campaign's ruleset, so the document lists all."""
        shapes: Any = reduce(or_, map(_enveloped, postable_actions()))
        return handler(TypeAdapter(shapes).core_schema)


def postable_actions() -> dict[type[Step], list[str]]:
    """List the steps that can be posted, each with the rulesets that have it."""
    rulesets: dict[type[Step], list[str]] = {}
    for ruleset in RULESETS.values():
        for do, action in ruleset.steps.items():
            if do not in NOT_ENTERED_DIRECTLY:
                rulesets.setdefault(action, []).append(ruleset.title)
    return rulesets


def _enveloped(action: type[Step]) -> type[BaseModel]:
    do: Any = action.model_fields["do"]

    def adjust(schema: dict[str, Any]) -> None:
        schema["x-rulesets"] = postable_actions()[action]
        if do.default in KINDS:
            schema["required"] = ["do", "who"]  # an entry can give the rest
        else:
            del schema["properties"]["entry"]

    return create_model(
        f"{action.__name__}Step",
        __base__=(Envelope, action),
        __doc__=action.__doc__,
        __cls_kwargs__={"json_schema_extra": adjust},
        do=(do.annotation, ...),
    )


def _with_entry(
    campaign: Campaign, fields: StepFields, name: str
) -> tuple[StepFields, str, dict[str, Any] | None]:
    """A step's fields over those of the catalog entry that it names, with its name and lore."""
    if not name:
        return fields, "", None
    entry = _look_up(campaign, str(fields.get("do")), name)
    return entry.step_fields() | fields, entry.name, entry.lore()


def _look_up(campaign: Campaign, do: str, name: str) -> Entry:
    if do not in KINDS:
        raise Refusal("Only a disease, a poison or an effect can name a catalog entry.", "entry")
    entries: Any = KINDS[do]._default_manager
    entry: Entry | None = entries.usable_in(campaign).filter(folded_name=fold(name)).first()
    if entry is None:
        raise Refusal(f"There is no {do} called “{name}” in the catalog or library.", "entry")
    if not entry.suits(campaign):
        raise Refusal(f"“{entry.name}” is not for {campaign.rules.title}.", "entry")
    return entry
