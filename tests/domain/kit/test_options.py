import pytest

from kifu_domain.kit import Reason, Refusal, options
from tests.domain.kit import tiny
from tests.domain.kit.tiny import ROUNDS

MAP = options.choice("map", ("small", "large"), "T-4", "The map.")
FOG = options.switch("fog", False, "T-5", "Whether there is fog.")
CAP = options.limit("cap", 2, 5, "T-6", "The most coins.")
ALL = (ROUNDS, MAP, FOG, CAP)


def test_each_kind_has_its_default_and_its_type():
    assert [option.read(option.default) for option in ALL] == [3, "small", False, None]
    assert [*map(ROUNDS.read, "19"), FOG.read("true"), CAP.read("5")] == [1, 9, True, 5]


@pytest.mark.parametrize("text", ["1", "6", "-2", "2.0", "", "٣", "²", "9" * 5000])
def test_a_bad_value_is_refused_with_what_is_allowed(text):
    with pytest.raises(Refusal, match="The option cap takes none or 2 to 5, not") as raised:
        CAP.read(text)
    assert (raised.value.clause, raised.value.reason) == ("T-6", Reason.INVALID)
    assert len(raised.value.message) < 100


def test_given_options_are_tidied_checked_and_completed():
    completed = options.complete(ALL, {"map": " Large "})
    assert completed == {"rounds": "3", "map": "large", "fog": "false", "cap": "none"}
    with pytest.raises(Refusal, match="takes small or large"):
        options.complete(ALL, {"map": "huge"})
    with pytest.raises(Refusal, match=r'no option "round".*Did you mean rounds\?'):
        options.complete(ALL, {"round": "2"})


def test_a_table_reads_its_options_and_defaults_those_that_its_setup_lacks():
    t = tiny.new_table(rounds="7")
    assert (t.seen_by(0).option(ROUNDS), t.option(options.DISCLOSURE)) == (7, "seats")
