"""Any game as a PettingZoo environment. It needs the extra `rl`. See docs/bots.md."""

try:
    from kifu_sim.pettingzoo.environment import Environment, env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    message = f"The PettingZoo environment needs {error.name}: pip install 'kifu[rl]'"
    raise ModuleNotFoundError(message, name=error.name) from None

__all__ = ["Environment", "env"]
