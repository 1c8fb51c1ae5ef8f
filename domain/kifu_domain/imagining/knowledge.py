"""All that one seat knows of a game."""

from collections import deque
from random import Random
from typing import Self

from kifu_domain.engine.referee import Referee
from kifu_domain.imagining.model import CannotImagine, Model
from kifu_domain.imagining.position import model_of_position
from kifu_domain.imagining.sampling import Sampler
from kifu_domain.kit import PHASE, Sight, Table
from kifu_domain.kit.step import SeenStep


class Knowledge:
    """The steps that a seat has seen, from which it can imagine whole games.

    Hearing a step costs nothing. The steps are worked through when a game is next imagined.
    """

    def __init__(self) -> None:
        self._unread: deque[SeenStep] = deque()
        self._heard = -1  # the last step
        self._model: Model | None = None
        self._sampler: Sampler | None = None
        self._fault = ""

    @classmethod
    def of_position(cls, whole: Table, seat: int) -> Self:
        """What a seat knows of a whole table that it has seen no step of.

        That is its sight, what is asked and what comes next, and which cards each pool holds.
        """
        knowledge = cls()
        knowledge._model, knowledge._heard = model_of_position(whole, seat), whole.step
        return knowledge

    def hear(self, step: SeenStep) -> None:
        """Add the next step. Step 0 begins a new game."""
        if step.number == 0:
            self._unread.clear()
            self._model, self._sampler, self._fault = None, None, ""
        elif step.number != self._heard + 1:
            self._fault = self._fault or f"The seat has not heard step {self._heard + 1}."
        self._heard = step.number
        self._unread.append(step)

    def imagine(self, t: Sight, random: Random) -> Referee:
        """A whole game that fits the seat's sight `t` and all that it has heard, drawn at random.

        It raises `CannotImagine` if steps are missing, or if no guess explains them.
        """
        if t.value(PHASE) != "playing":
            raise CannotImagine("Only a game in play can be imagined.")
        if self._sampler is None or self._unread:
            self._sampler = None
            self._sampler = Sampler(self._caught_up(t))
        if self._heard != t.step:
            raise CannotImagine(f"The seat has heard step {self._heard} last, not step {t.step}.")
        return self._sampler.draw(random)

    def _caught_up(self, t: Sight) -> Model:
        while self._unread and not self._fault:
            step = self._unread.popleft()
            self._model = self._model or Model(t.rules, t.setup, step.viewer)
            try:
                self._model.follow(step)
            except CannotImagine as error:
                self._fault = str(error)
        if self._fault or self._model is None:
            self._unread.clear()
            raise CannotImagine(self._fault or "The seat has not heard step 0.")
        return self._model
