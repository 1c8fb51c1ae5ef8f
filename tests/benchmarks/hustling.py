"""What bots that exploit deals win against each character, above their own plain play."""

import statistics

from kifu_domain.bots.characters import CHARACTERS
from tests.benchmarks import report
from tests.domain.deals.hustlers import HUSTLERS, Farmer, Plain, win_share

SMOKE = {"games": 2}
MOST_GAIN, LEAST_OLD_GAIN = 5, 20  # points of win rate


def _percents(kind, rival, seats, games, version=None):
    return [100 * win_share(kind, rival, seats, seed, version) for seed in range(games)]


def _gain(hustling, plain):
    """The mean difference of paired games, and the half-width of its 95% interval."""
    gains = [ours - theirs for ours, theirs in zip(hustling, plain, strict=True)]
    return statistics.mean(gains), 1.96 * statistics.stdev(gains) / len(gains) ** 0.5


def measure(games=400, seat_counts=(2,)):
    rows = []
    for seats in seat_counts:
        for rival in CHARACTERS:
            report.progress(f"{seats} seats, against {rival}")
            plain = _percents(Plain, rival, seats, games)
            gains = [
                _gain(_percents(each, rival, seats, games), plain) for each in HUSTLERS.values()
            ]
            rows.append((rival, seats, statistics.mean(plain), gains))
    old = {}
    for rival in (None, "honest"):
        plain = _percents(Plain, rival, 2, games, version=1)
        old[rival] = _gain(_percents(Farmer, rival, 2, games, version=1), plain)
    new = _gain(_percents(Farmer, None, 2, games), _percents(Plain, None, 2, games))
    return {"rows": rows, "old_stand_in": old[None], "old_honest": old["honest"], "stand_in": new}


def _points(gain):
    return f"{gain[0]:+.1f} ± {gain[1]:.1f}"


def _verdict(gains):
    return report.at_most(max(mean for mean, _ in gains), MOST_GAIN)


def markdown(figures):
    rows = [
        (rival, seats, f"{plain:.1f}%", *map(_points, gains), MOST_GAIN, _verdict(gains))
        for rival, seats, plain, gains in figures["rows"]
    ]
    head = ("against", "seats", "plain play wins", *HUSTLERS, "at most", "verdict")
    old, stand_in = figures["old_stand_in"], "a stand-in that takes any gift"
    farming = report.table(
        ("farming at two seats, against", "rules", "gain", "must reach", "verdict"),
        (
            stand_in,
            "version 1",
            _points(old),
            LEAST_OLD_GAIN,
            report.at_least(old[0], LEAST_OLD_GAIN),
        ),
        (stand_in, "version 2", _points(figures["stand_in"]), "", ""),
        ("honest", "version 1", _points(figures["old_honest"]), "", ""),
    )
    return f"{report.table(head, *rows)}\n\n{farming}"
