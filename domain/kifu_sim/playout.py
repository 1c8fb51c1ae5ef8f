"""Playing a game in process, with no server."""

from collections.abc import Iterator, Mapping, Sequence

from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join
from kifu_domain.kit import WAITING, Bring, Datum, Rules, chance
from kifu_domain.kit.bot import Bot
from kifu_domain.kit.step import Step


class Playout:
    """A game between bots, with a fixed seed. `opening` holds its steps up to the first prompt."""

    def __init__(
        self,
        rules: Rules,
        content: Datum | None,
        bots: Sequence[Bot],
        seed: int,
        options: Mapping[str, str] | None = None,
        brought: Sequence[Bring | None] | None = None,
        version: int | None = None,
    ) -> None:
        secret = chance.fixed_secret(seed)
        setup = new_setup(
            rules, len(bots), content, secret, options, fixed_seed=True, version=version
        )
        self.bots = bots
        self.referee, first = Referee.create(rules, setup, secret)
        self.table = self.referee.table
        self.opening = [first]
        for seat, bot in enumerate(bots):
            bring = brought[seat] if brought else bot.bring(rules, self.table.content)
            self.opening.append(self.referee.act(seat, Join(f"Bot {seat}", bring=bring)))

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
            yield referee.act(seat, bots[seat].choose(prompt))

    def _negotiate(self, talkers: Sequence[int]) -> Iterator[Step]:
        spoken = True
        while spoken:
            spoken = False
            for seat in talkers:
                action = self.bots[seat].negotiate(self.table.seen_by(seat), seat)
                if action is not None:
                    spoken = True
                    yield self.referee.act(seat, action)
