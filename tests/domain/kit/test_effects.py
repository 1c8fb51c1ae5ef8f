import pytest

from kifu_domain import kit
from tests.domain.kit import tiny


class Spell(kit.Effect, frozen=True):
    pass


class Transfer(Spell, frozen=True):
    coins: int


class Gain(Transfer, frozen=True):
    pass


class Lose(Transfer, frozen=True):
    pass


class Sleep(Spell, frozen=True):
    pass


class OtherEffect(kit.Effect, frozen=True):
    pass


class Magic(tiny.Tiny):
    datums = (Spell, Transfer, Gain, Lose, Sleep, OtherEffect)


@pytest.fixture
def worth():
    """Handlers for every spell but `Sleep`. They are completed afterwards, to outlive no test."""
    worth = kit.Handlers(Spell, "worth")
    worth.on(Gain)(lambda effect, rate: effect.coins * rate)
    worth.on(Lose)(lambda effect, rate: -effect.coins * rate)
    yield worth
    worth.by_kind.setdefault(Sleep, lambda effect, rate: 0)


def test_each_kind_goes_to_its_handler(worth):
    assert (worth(Gain(2), 10), worth(Lose(3), rate=10)) == (20, -30)


def test_one_function_can_handle_several_kinds(worth):
    def nothing(effect, rate):
        return 0

    assert worth.on(Sleep, OtherEffect)(nothing) is nothing
    assert (worth(Sleep(), 1), worth(OtherEffect(), 1)) == (0, 0)


def test_a_second_handler_for_a_kind_is_refused(worth):
    with pytest.raises(TypeError, match="Gain has two worth handlers"):
        worth.on(Gain)(lambda effect, rate: 0)
    assert worth(Gain(1), 1) == 1


def test_a_kind_with_no_handler_is_never_passed_over(worth):
    with pytest.raises(KeyError, match="Sleep"):
        worth(Sleep(), 1)


def test_no_table_is_made_until_every_kind_has_a_handler(worth):
    rules = Magic()
    for _ in range(2):
        with pytest.raises(TypeError, match="The effect Sleep has no worth handler"):
            tiny.new_table(rules)
    worth.on(Sleep)(lambda effect, rate: 0)
    assert tiny.new_table(rules).rules is rules
