from itertools import permutations
from random import Random

import pytest

from kifu_domain.kit import Selection
from tests.domain.kit.tiny import Discard, Pass

ITEMS = [1, 1, 2, 3]
GROUPS = {"groups": ["low", "low", "low", "high"]}
WEIGHTS = {"weights": ITEMS, "need": 4}


def selection(least=1, most=2, **limits):
    return Selection(Discard(), "cards", ITEMS, least, most, **limits)


def test_it_covers_only_its_template_with_another_choice():
    assert selection().covers(Discard((9, 9, 9)))
    assert not selection().covers(Discard((1,), face_up=True))
    assert not selection().covers(Pass())


@pytest.mark.parametrize(
    ("limits", "cards", "fault"),
    [
        ({}, (1, 1), ""),
        ({}, (), "Choose 1 to 2 items, not 0."),
        ({"most": 1}, (1, 2), "Choose 1 item, not 2."),
        ({}, (2, 2), "One of the chosen items is not on offer, or is chosen too often."),
        ({}, (7,), "One of the chosen items is not on offer, or is chosen too often."),
        (GROUPS, (2, 3), ""),
        (GROUPS, (1, 2), "Two of the chosen items exclude each other."),
        (WEIGHTS, (3, 1), ""),
        (WEIGHTS, (1, 2), "The chosen items give 3, and 4 is needed."),
    ],
)
def test_a_choice_is_held_to_each_limit(limits, cards, fault):
    assert selection(**limits).fault(Discard(cards)) == fault


@pytest.mark.parametrize("limits", [{}, GROUPS, WEIGHTS, GROUPS | WEIGHTS])
def test_samples_are_legal_and_reach_every_legal_set(limits):
    offered, random = selection(**limits), Random(1)
    moves = [Discard(cards) for size in range(5) for cards in permutations(ITEMS, size)]
    legal = {tuple(sorted(move.cards)) for move in moves if not offered.fault(move)}
    samples = filter(None, (offered.sample(random) for _ in range(300)))
    assert {tuple(sorted(move.cards)) for move in samples} == legal


@pytest.mark.parametrize("limits", [{"least": 3, "most": 3, **GROUPS}, WEIGHTS | {"need": 6}])
def test_limits_that_nothing_meets_give_no_sample(limits):
    assert selection(**limits).sample(Random(1)) is None
