"""Win-chance weights, fitted to 240 games by scripts/fit_chances.py."""

WEIGHTS = {
    "scaled score": (0.4292, -0.7193, 1.1792, -0.094),
}
