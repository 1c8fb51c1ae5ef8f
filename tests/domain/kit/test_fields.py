"""What the kit reads from the annotations of a datum's fields."""

from types import NoneType
from typing import Annotated, Literal

import pytest
from msgspec import Meta, field

from kifu_domain.kit import Datum
from kifu_domain.kit.fields import REQUIRED, ValueType, fields_of

Small = Annotated[int, Meta(ge=1, le=5)]


class Gem(Datum, frozen=True):
    worth: Small


class Chest(Datum, frozen=True):
    locks: Small | None
    wood: Literal["oak", "elm"] | Literal["ash"]
    label: Literal["none"] | str
    gems: Annotated[tuple[Gem, ...], Meta(max_length=3)]
    place: tuple[str, Small] = ("attic", 1)
    marks: tuple[Literal["x", "o"], ...] = field(default_factory=tuple)


FIELDS = fields_of(Chest)


@pytest.mark.parametrize(
    ("name", "kinds", "words", "optional", "repeated"),
    [
        ("locks", (int,), (), True, False),
        ("wood", (str,), ("oak", "elm", "ash"), False, False),
        ("label", (str,), (), False, False),
        ("gems", (Gem,), (), False, True),
        ("marks", (str,), ("x", "o"), False, True),
    ],
)
def test_a_field_says_what_one_value_is(name, kinds, words, optional, repeated):
    it = FIELDS[name]
    assert (it.kinds, it.words, it.optional, it.repeated) == (kinds, words, optional, repeated)
    assert it.datums == ((Gem,) if name == "gems" else ())


def test_bounds_are_kept_at_every_depth():
    small = ValueType(int, Meta(ge=1, le=5))
    assert FIELDS["locks"].types == (small, ValueType(NoneType))
    assert FIELDS["place"].types == (ValueType(tuple, items=((ValueType(str),), (small,))),)
    assert FIELDS["gems"].types == (
        ValueType(tuple, Meta(max_length=3), items=((ValueType(Gem),),), any_length=True),
    )


def test_fields_come_in_order_with_their_defaults():
    assert [each.default for each in FIELDS.values()] == [*[REQUIRED] * 4, ("attic", 1), ()]
