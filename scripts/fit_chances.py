"""Fit the win-chance model to self-play, and write each game's `win_weights.py`.

It needs numpy. With no game named it fits the bundled ones, and the default for plug-ins too.
"""

import argparse
import importlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kifu_catalog import games
from kifu_domain.bots.win_chance import contenders, factors
from kifu_domain.kit import Sight
from kifu_domain.kit.win_features import WinFeatures, score_features
from kifu_sim.self_play import Sample, self_play

Array = NDArray[np.float64]
Weights = dict[str, tuple[float, ...]]

GAMES = {"rising-sun": 1500, "res-arcana": 1200, "lacrimosa": 500, "l5r": 400}
SLIPS = 0.02  # random moves, so that the model has seen what follows a poor one
# A position's target blends the next one's target with the next one's estimate, as in TD(λ).
# That has far less noise than the outcome alone.
LAMBDA = 0.8
RIDGE = 6.0
PASSES, NEWTON_STEPS = 5, 4


class Observed(NamedTuple):
    """One game's features at each position, the seats still in it there, and its outcome."""

    features: list[WinFeatures]
    contenders: list[list[int]]
    outcome: list[float]


def observe(sample: Sample, features: Callable[[Sight[Any]], WinFeatures]) -> Observed:
    tables = sample.positions
    return Observed(list(map(features, tables)), list(map(contenders, tables)), sample.outcome)


def fit(played: Sequence[Observed]) -> Weights:
    """The weights of a multinomial logit, by Newton's method with a ridge penalty."""
    rows = [row for game in played for row in zip(game.features, game.contenders, strict=True)]
    names = list(dict.fromkeys(n for each, _ in rows for seat in each.by_seat for n in seat))
    seats = max(len(game.outcome) for game in played)
    values, present = np.zeros((len(rows), seats, len(names))), np.zeros((len(rows), seats))
    for at, (features, left) in enumerate(rows):
        own = np.array([[features.by_seat[seat].get(n, 0) for n in names] for seat in left], float)
        values[at, left], present[at, left] = own - own.mean(axis=0), 1
    spread = np.sqrt((values**2).sum(axis=(0, 1)) / present.sum()) + 1e-9
    scales = np.array([factors(features.progress, len(left)) for features, left in rows])
    x = np.einsum("psf,pk->psfk", values / spread, scales).reshape(len(rows), seats, -1)
    weights = np.zeros(x.shape[2])
    for done in range(PASSES):
        targets = _targets(played, _chances(x, present, weights), LAMBDA if done else 1) * present
        targets /= targets.sum(axis=1, keepdims=True) + 1e-12
        for _ in range(NEWTON_STEPS):
            weights += _newton_step(x, present, targets, weights)
    by_name = weights.reshape(len(names), -1) / spread[:, None]
    return {
        name: tuple(round(float(weight), 4) for weight in each)
        for name, each in zip(names, by_name, strict=True)
    }


def _chances(x: Array, present: Array, weights: Array) -> Array:
    logits = x @ weights
    odds = np.exp(logits - logits.max(axis=1, keepdims=True)) * present
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _targets(played: Iterable[Observed], chances: Array, blend: float) -> Array:
    targets, end = np.zeros_like(chances), 0
    for game in played:
        start, end = end, end + len(game.features)
        targets[end - 1, : len(game.outcome)] = game.outcome
        for at in range(end - 2, start - 1, -1):
            targets[at] = blend * targets[at + 1] + (1 - blend) * chances[at + 1]
    return targets


def _newton_step(x: Array, present: Array, targets: Array, weights: Array) -> Array:
    chances, flat = _chances(x, present, weights), x.reshape(-1, len(weights))
    gradient = (targets - chances).ravel() @ flat - RIDGE * weights
    mean = np.einsum("ps,psf->pf", chances, x)
    hessian = (flat * chances.reshape(-1, 1)).T @ flat - mean.T @ mean
    return np.asarray(np.linalg.solve(hessian + RIDGE * np.eye(len(weights)), gradient), float)


def write(package: str, weights: Weights, count: int) -> None:
    lines = [
        f'"""Win-chance weights, fitted to {count:,} games by scripts/fit_chances.py."""',
        "",
        "WEIGHTS = {",
        *(f'    "{name}": {each},' for name, each in weights.items()),
        "}",
    ]
    path = Path(importlib.import_module(package).__path__[0], "win_weights.py")
    path.write_text("\n".join(lines) + "\n")
    print(f"Wrote {path}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int, help="how many to play of each")
    parser.add_argument("--package", help="where to write, if not in the game's `bot` package")
    given = parser.parse_args()
    pooled = []
    for name in given.names or GAMES:
        rules, played = games.find(name), []
        for seed in range(given.games or GAMES.get(name, 1000)):
            sample = self_play(name, seed, SLIPS)
            played.append(observe(sample, rules.win_features))
            if seed < min(GAMES.values()):
                pooled.append(observe(sample, score_features))
        write(given.package or f"{rules.package}.bot", fit(played), len(played))
    if not given.names:
        write("kifu_domain.bots", fit(pooled), len(pooled))


if __name__ == "__main__":
    main()
