"""The win chance on games that it was not fitted to, beside a model of the score alone."""

import numpy as np

from kifu_catalog import games
from kifu_domain.bots import win_chances
from kifu_domain.bots.win_chance import factors
from kifu_domain.kit.win_features import WinFeatures
from kifu_sim.self_play import self_play
from scripts.fit_chances import GAMES, fit, observe
from tests.benchmarks import report

SMOKE = {"counts": {"rising-sun": 4}}
COUNTS = {"rising-sun": 500, "res-arcana": 300, "lacrimosa": 250, "l5r": 640}
FIRST_SEED = 1_000_000
MOST_ERROR, BINS = 0.03, 10
assert max(GAMES.values()) < FIRST_SEED


def _score_alone(t):
    return WinFeatures(t.rules.win_features(t).progress, [{"score": n} for n in t.rules.scores(t)])


def _by_score(observed, weights):
    for (progress, by_seat), left in zip(observed.features, observed.contenders, strict=True):
        logits = np.dot(weights, factors(progress, len(left))) * np.array(
            [each["score"] if seat in left else np.nan for seat, each in enumerate(by_seat)]
        )
        odds = np.nan_to_num(np.exp(logits - np.nanmax(logits)))
        yield odds / odds.sum()


def _brier(chances, outcome):
    return float(((np.array(chances) - outcome) ** 2).sum(axis=1).mean())


def calibration_error(chances, outcomes):
    """The mean gap between chances and how often they came true, over ten bins."""
    bins = np.minimum(BINS - 1, (chances * BINS).astype(int))
    return float(np.abs(np.bincount(bins, chances - outcomes)).sum() / len(chances))


def measure_game(name, count):
    """The score's model is fitted to these very games, which can only favour it."""
    report.progress(name)
    estimated, scores = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        sample = self_play(name, seed)
        estimated.append(np.array([win_chances(t) for t in sample.positions]))
        scores.append(observe(sample, _score_alone))
    weights, outcomes = fit(scores)["score"], [each.outcome for each in scores]
    ours = np.array(list(map(_brier, estimated, outcomes)))
    theirs = np.array([_brier(list(_by_score(each, weights)), each.outcome) for each in scores])
    even = np.mean([_brier([[1 / len(each)] * len(each)], each) for each in outcomes])
    came_true = [np.tile(o, len(each)) for each, o in zip(estimated, outcomes, strict=True)]
    chances = np.concatenate([each.ravel() for each in estimated])
    return {
        "games": count,
        "error": calibration_error(chances, np.concatenate(came_true)),
        "skill": 1 - ours.mean() / even,
        "score_skill": 1 - theirs.mean() / even,
        "margin": 1.96 * (theirs - ours).std() / count**0.5 / even,
    }


def measure(counts=COUNTS):
    return {name: measure_game(name, counts[name]) for name in games.names() if name in counts}


def markdown(figures):
    rows = [
        (
            name,
            each["games"],
            f"{each['error']:.3f}",
            f"{each['skill']:.3f}",
            f"{each['score_skill']:.3f}",
            f"{each['skill'] - each['score_skill']:+.3f} ± {each['margin']:.3f}",
            report.at_most(each["error"], MOST_ERROR)
            if each["skill"] > each["score_skill"]
            else report.MISSED,
        )
        for name, each in figures.items()
    ]
    head = ("game", "games", "calibration error", "Brier skill", "of the score alone", "gain")
    return report.table((*head, "verdict"), *rows)
