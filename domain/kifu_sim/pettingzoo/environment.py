"""The environment: PettingZoo's agent-environment cycle around a `Game`."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from kifu_domain.deals import Offer
from kifu_domain.deals.state import open_deals
from kifu_domain.kit import WAITING, Datum, Refusal, invalid
from kifu_sim.game import Game
from kifu_sim.pettingzoo.features import LIMIT, Features
from kifu_sim.pettingzoo.spelling import Speller, answer_paths, move_paths, offer_paths
from kifu_sim.pettingzoo.vocabulary import Vocabulary


class Environment(AECEnv):  # type: ignore[misc]
    """A game whose agents are `seat_0` and so on. A winner's reward is 1, and another's is -1.

    `game` is the game being played. `action_names` and `feature_names` explain the numbers.
    """

    def __init__(
        self,
        name: str,
        seats: int | None = None,
        *,
        deals: bool = False,
        options: Mapping[str, object] | None = None,
        pack: Datum | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise invalid('The render modes are "ansi" and "human".')
        self.metadata = {
            "name": name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode, self._deals = render_mode, deals
        self._new_game = partial(Game, name, seats, options=options, pack=pack)
        self._random, self.game = Random(), self._new_game(seed=0)
        self._vocabulary = Vocabulary(self.game.sight(0))
        self._features = Features(self.game.sight(0), self._vocabulary, deals)
        self.action_names = [*map(self._vocabulary.name, range(len(self._vocabulary)))]
        self.feature_names = self._features.names
        self.possible_agents = [f"seat_{seat}" for seat in self.game.seats]
        actions, features = len(self.action_names), len(self.feature_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LIMIT, LIMIT, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Start a new game. A seed decides it, and those of later resets that give none."""
        if seed is not None:
            self._random.seed(int(seed))
        self.game = self._new_game(seed=self._random.getrandbits(63) if seed is None else int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._offered: dict[int, int] = {}  # by seat, the last prompt at which it tried an offer
        self._skip_agent_selection = None
        self._ask_next()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.action_names), np.int8)
        is_asked = seat == self._seat and not self.game.over
        if is_asked:
            mask[list(self._vocabulary.numbered(self._speller.options))] = 1
        tokens = self._speller.tokens if is_asked else ()
        return {
            "observation": self._features.of(self.game.sight(seat), tokens),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        """Give the next token of a move. An id that is masked out raises a `Refusal`."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        legal = self._vocabulary.numbered(self._speller.options)
        if action is None or int(action) not in legal:
            raise Refusal(f"The action {action} is masked out for {self.agent_selection}.")
        self._speller.add(legal[int(action)])
        if self._speller.tokens[0] is Offer:
            self._offered[self._seat] = self.game.prompt(self._seat).id
        if self._speller.is_done:
            if self._speller.action is not None:
                self.game.act(self._speller.action, self._seat)  # type: ignore[arg-type]
            self._ask_next()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The game as the selected agent sees it, as text."""
        text = self.game.describe(self._seat, rules=False)
        if self.render_mode == "human":
            print(text)
            return None
        return text

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _ask_next(self) -> None:
        """Select the seat that has an offer to answer, or else the one whose turn it is."""
        game = self.game
        if (turn := game.turn) is None:
            winners = game.result.winners if game.result else ()
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = 1.0 if seat in winners else -1.0
                self.terminations[agent] = True
            self._accumulate_rewards()
            return
        offers = [deal for deal in open_deals(game.sight(turn)) if deal.awaiting]
        self._seat = seat = offers[0].awaiting[0] if offers else turn
        allows, t = partial(self._allows, seat), game.sight(seat)
        if offers:
            paths = [*answer_paths(offers[0].id, allows)]
        else:
            paths = [*move_paths(game.prompt(seat))]
            if self._deals and self._offered.get(seat) != t[WAITING][seat][0]:
                paths += offer_paths(t, seat, allows)
        self._speller, self.agent_selection = Speller(paths), self.possible_agents[seat]

    def _allows(self, seat: int, action: Any) -> bool:
        try:
            self.game.clone().act(action, seat)
        except Refusal:
            return False
        return True


def env(name: str, seats: int | None = None, **settings: Any) -> Environment:
    """A game's environment. `Environment` has the settings.

    >>> game = env("rising-sun", seats=3)
    >>> game.reset(seed=1)
    >>> mask = game.last()[0]["action_mask"]
    >>> [game.action_names[number] for number in mask.nonzero()[0]]
    ["'buy'", "'emperor'", "'gods'", "'war'"]
    """
    return Environment(name, seats, **settings)
