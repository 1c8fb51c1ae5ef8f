"""Win-chance weights, fitted to 1,600 games by scripts/fit_chances.py."""

WEIGHTS = {
    "scaled score": (0.4702, -0.8416, 1.4787, -0.157),
}
