"""A stored character cannot change because a default or a class name does."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct, inspect

from rules import storage
from rules.facts import Fact
from rules.quantities.fields import Input
from rules.rulesets import RULESETS
from tests.engine.playing import Game
from tests.support.properties import examples
from tests.support.steps import plays


def fields_left_out(value, written):
    match value:
        case Fact():
            pass  # its one default is "no figures"
        case Input():
            own = {field.alias or name for name, field in type(value).model_fields.items()}
            yield from own - json.loads(written).keys()
        case Struct():
            yield from set(value.__struct_fields__) - written.keys()
            for name in written.keys() & set(value.__struct_fields__):
                yield from fields_left_out(getattr(value, name), written[name])
        case dict():
            for each, its_text in zip(value.values(), written.values(), strict=True):
                yield from fields_left_out(each, its_text)
        case list() | tuple():
            for each, its_text in zip(value, written, strict=True):
                yield from fields_left_out(each, its_text)


def structs_within(shape, found):
    """Each sort of struct that a type can hold."""
    if isinstance(shape, inspect.StructType):
        if shape.cls not in found:
            found.add(shape.cls)
            for field in shape.fields:
                structs_within(field.type, found)
        return found
    inner = [getattr(shape, name, None) for name in ("item_type", "value_type")]
    for each in filter(None, [*inner, *getattr(shape, "types", ())]):
        structs_within(each, found)
    return found


@pytest.mark.parametrize("ruleset", RULESETS)
@examples(10)
@given(st.data())
def test_every_field_is_written(ruleset, data):
    state = Game(ruleset).play(data.draw(plays(ruleset))).campaign_state
    assert list(fields_left_out(state, json.loads(storage.dump(state)))) == []


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=repr)
def test_every_part_has_a_tag_of_its_own_and_nothing_in_it_leaves_out_defaults(ruleset):
    for parts in (ruleset.body_parts, ruleset.party_parts):
        tags = [part.__struct_config__.tag for part in parts]
        assert len(set(tags)) == len(parts)
        for struct in set().union(*(structs_within(inspect.type_info(p), set()) for p in parts)):
            assert struct.__struct_config__.tag != struct.__name__
            assert struct is Fact or not struct.__struct_config__.omit_defaults
