import pytest

from kifu_domain.kit import Refusal, SeatNames

NAMES = SeatNames(
    ["Red", "Blue", "Green", "Yellow", "Purple", "White"], ["Mary Ann", "red", "Bo", "bo", "0", ""]
)


@pytest.mark.parametrize(
    ("typed", "seat"),
    [
        ("green", 2),
        (" BLUE ", 1),
        ("5", 5),
        ("mary  ann", 0),
        ("Mary", 0),
        ("\uff2dary Ann\u200f", 0),
    ],
)
def test_a_seat_is_found_by_its_number_its_name_or_its_players(typed, seat):
    assert NAMES.find(typed) == seat


def test_a_player_cannot_take_over_the_name_or_number_of_another_seat():
    assert (NAMES.find("red"), NAMES.find("0")) == (0, 0)


def test_two_players_of_one_name_are_told_apart_by_their_seats():
    assert [NAMES.label(2), NAMES.label(3), NAMES.label(5)] == [
        'Green ("Bo")',
        'Yellow ("bo")',
        "White",
    ]
    with pytest.raises(Refusal, match='More than one player is called "Bo": say Green or Yellow'):
        NAMES.find("Bo")


@pytest.mark.parametrize("typed", ["", "6", "-1", "Ann", "\u200f"])
def test_any_other_word_is_refused_with_the_names_that_there_are(typed):
    with pytest.raises(Refusal, match=r'The seats are Red \("Mary Ann"\), Blue'):
        NAMES.find(typed)


def test_a_suggested_name_is_safe_to_print():
    with pytest.raises(Refusal, match=r"Did you mean Anna\\x1b\?"):
        SeatNames(["Red"], ["Anna\x1b"]).find("Annna")
