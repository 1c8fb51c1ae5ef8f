"""Which provinces to defend, and with which units."""

from collections.abc import Iterator
from itertools import combinations

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.evaluate import Evaluator
from kifu_domain.games.l5r.moves import Posting
from kifu_domain.games.l5r.play import armies, stats

# What saving a province is worth, by how many would be left without it. With none the game is lost.
PROVINCE_WORTH = (1000.0, 30.0, 20.0, 16.0)
HOLD_CHANCE = 0.75  # that a defense which is just enough stands up to the attacker's cards
MOST_CHOICES = 8  # of the cheapest units, among which pairs are tried


def plan_defense(
    ev: Evaluator, units: list[int], forces: dict[int, int], dearness: float = 1
) -> list[Posting]:
    """Win a battle if that can be done, or else give up units for provinces that are worth more.

    `dearness` scales what a province is worth.
    """
    t, defender = ev.t, armies.campaign(ev.t).defender
    strength, provinces = stats.province_strength(t, defender), t[s.PROVINCES][defender]
    gaps = {n: f[0] - f[1] for n in provinces for f in [armies.forces(t, n)] if f[0]}
    hand = [s.printed(t, title) for title in t[s.HAND][ev.seat]]
    tricks = min(4, 2 * sum(card.kind == "action" and "battle" in card.usable for card in hand))
    for province in sorted(gaps, key=lambda n: -gaps[n]):
        if sum(forces[piece] for piece in units) + tricks > gaps[province] + 1:
            return [Posting(piece, province) for piece in units]
    falling = sorted((n for n in gaps if gaps[n] > strength), key=gaps.__getitem__)
    left = len(provinces) - len(falling)
    costs = {piece: _loss(ev, piece) for piece in units}
    postings: list[Posting] = []
    for province in falling:
        need = gaps[province] - strength
        if not left and ev.seat == defender:
            return [Posting(piece, province) for piece in units]
        enough = (
            each for each in _groups(costs, forces) if sum(map(forces.__getitem__, each)) >= need
        )
        group = min(enough, key=lambda each: sum(costs[piece] for piece in each), default=())
        worth = dearness * HOLD_CHANCE * PROVINCE_WORTH[min(left, len(PROVINCE_WORTH) - 1)]
        share = 1 if ev.seat == defender else ev.alignment(defender) / (1 if left else 20)
        if group and sum(costs[piece] for piece in group) < share * worth:
            postings += [Posting(piece, province) for piece in group]
            costs = {piece: cost for piece, cost in costs.items() if piece not in group}
            left += 1
    return postings


def _loss(ev: Evaluator, piece: int) -> float:
    """What losing a unit costs, with the honor that the attacker gains by it (L5-39)."""
    attacker = armies.campaign(ev.t).attacker
    return ev.piece(piece) + ev.honor(attacker, 2 * len(s.unit(ev.t, piece))) / len(ev.rivals)


def _groups(costs: dict[int, float], forces: dict[int, int]) -> Iterator[tuple[int, ...]]:
    """Each unit, pairs of cheap ones, and larger groups that give the most force for their cost."""
    yield from zip(costs, strict=True)
    yield from combinations(sorted(costs, key=costs.__getitem__)[:MOST_CHOICES], 2)
    thrifty = sorted(costs, key=lambda piece: -forces[piece] / max(1, costs[piece]))
    for size in range(3, len(thrifty) + 1):
        yield tuple(thrifty[:size])
