from collections.abc import Callable

import pytest

from kifu_replays import conformance


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_bluff_conforms(check: Callable[[str], int]) -> None:
    check("bluff")
