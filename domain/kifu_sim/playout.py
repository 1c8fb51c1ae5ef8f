"""Playing a game in process, with no server."""

from collections.abc import Iterator, Mapping, Sequence

from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join
from kifu_domain.kit import WAITING, Action, Bring, Datum, Refusal, Rules, chance
from kifu_domain.kit.bot import Bot
from kifu_domain.kit.secrecy import seen_step
from kifu_domain.kit.step import Step


class Playout:
    """A game between bots, with a fixed seed. `opening` holds its steps up to the first prompt.

    If it is `forgiving`, talk or a deal that is refused is counted in `refusals`, and play goes on.
    """

    def __init__(
        self,
        rules: Rules,
        content: Datum | None,
        bots: Sequence[Bot],
        seed: int,
        options: Mapping[str, str] | None = None,
        brought: Sequence[Bring | None] | None = None,
        version: int | None = None,
        *,
        names: Sequence[str] = (),
        forgiving: bool = False,
    ) -> None:
        secret = chance.fixed_secret(seed)
        setup = new_setup(
            rules, len(bots), content, secret, options, fixed_seed=True, version=version
        )
        self.bots, self.refusals, self._forgiving = bots, 0, forgiving
        self._listeners = [seat for seat, bot in enumerate(bots) if bot.listens]
        self.referee, first = Referee.create(rules, setup, secret)
        self.table = self.referee.table
        self.opening = [self._told(first)]
        for seat, bot in enumerate(bots):
            bring = brought[seat] if brought else bot.bring(rules, self.table.content)
            name = names[seat] if names else f"Bot {seat}"
            self.opening.append(self.act(seat, Join(name, bring=bring)))

    def act(self, seat: int, action: Datum) -> Step:
        """Take a step, and let the bots hear it."""
        return self._told(self.referee.act(seat, action))

    def _told(self, step: Step) -> Step:
        for seat in self._listeners:
            self.bots[seat].hear(seen_step(step, seat))
        return step

    def steps(self) -> Iterator[Step]:
        """Play to the end. Before each move the bots negotiate, until none has more to say."""
        referee, t, bots = self.referee, self.table, self.bots
        talkers = [seat for seat in t.seats if type(bots[seat]).negotiate is not Bot.negotiate]
        waiting = t[WAITING]
        while waiting:
            if talkers:
                yield from self._negotiate(talkers)
            seat = min(waiting)
            prompt = referee.prompt(seat)
            assert prompt is not None
            step = referee.act(seat, bots[seat].choose(prompt))
            yield self._told(step) if self._listeners else step

    def _negotiate(self, talkers: Sequence[int]) -> Iterator[Step]:
        spoken = True
        while spoken:
            spoken = False
            for seat in talkers:
                action = self.bots[seat].negotiate(self.table.seen_by(seat), seat)
                if action is None:
                    continue
                try:
                    step = self.referee.act(seat, action)
                except Refusal as refusal:
                    if not (self._forgiving and isinstance(action, Action)):
                        raise
                    self.refusals += 1
                    self.bots[seat].refused(action, refusal)
                else:
                    spoken = True
                    yield self._told(step)
