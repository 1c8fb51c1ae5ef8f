"""Seeded games among the characters, and more with random deals, judged twice."""

import json
from collections import Counter

from kifu_catalog import games
from tests.domain.deals import seeded_games

# The share of the games that each game other than Rising Sun gets.
OTHERS = 0.1


def measure(count=400):
    """Any game that fails an invariant raises an AssertionError that names its seed."""
    shares = {name: round(count * OTHERS) for name in games.names() if name != "rising-sun"}
    shares["rising-sun"] = count - sum(shares.values())
    figures = {}
    for label, random_deals, part in (("characters", False, 1), ("random_deals", True, 0.5)):
        verdicts, betrayed, played, kinds = Counter(), Counter(), Counter(), Counter()
        for name, share in shares.items():
            for seed in range(round(share * part)):
                found = seeded_games.check(name, seed, random_deals=random_deals)
                played[name] += 1
                betrayed[name] += any(each.verdict == "broken" for each in found)
                verdicts.update(each.verdict for each in found)
                for each in found:
                    if each.verdict in ("kept", "broken"):
                        kinds.update(f"{name}: {kind}" for kind in seeded_games.kinds_of(each.term))
        figures[label] = {
            "games": dict(played),
            "games_with_a_betrayal": dict(betrayed),
            "terms": verdicts.total(),
            "verdicts": dict(verdicts),
            "kept_or_broken_by_kind": dict(sorted(kinds.items())),
        }
    return figures


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
