"""The steps that the server takes by itself: for bots, orders, clocks and resigned seats."""

from collections import Counter
from dataclasses import dataclass

from kifu.v1.record_pb2 import Command
from kifu_catalog.bots import load_bot
from kifu_domain.bots import Bot
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.engine.clocks import GiveGrace
from kifu_domain.engine.seating import Join, UpgradeRules
from kifu_domain.kit import PHASE, WAITING, Action, By, Datum, Refusal
from kifu_domain.kit.common import BOTS, PAUSED, RESIGNED, VERSION
from kifu_domain.prompt import Prompt
from kifu_replays.record.chain import now_ms
from kifu_service.logs import log
from kifu_service.server.errors import GameStopped
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.server.views import seen_step
from kifu_service.storage.outages import BEAT_MS, Outages

_STEPS_AT_ONCE = 16  # then other games get their turn


def upgrade(game: LoadedGame) -> None:
    """Move a game on to a plug-in's newest rules, if the plug-in no longer plays its own."""
    t = game.table
    if t[VERSION][None] < t.rules.version and not (t.over or t.rules.plays(t[VERSION][None])):
        game.act(-1, UpgradeRules(t.rules.version), By.HOST)


def give_grace(game: LoadedGame, outages: Outages) -> None:
    """Put a game's clocks back by each outage that they ran through."""
    clocks = game.clocks
    if clocks is None or game.is_under_newer_rules or game.stop:
        return
    for since, until in outages.known:
        if clocks.owes_grace(until) and until <= now_ms():
            game.act(-1, GiveGrace(since, until), By.HOST)


@dataclass
class Thought:
    """A move that a bot which thinks is to choose elsewhere. Once done, it is played if the same
    bot still has the same prompt."""

    seat: int
    bot: str
    prompt_id: int
    seed: int | None
    length: int  # of the game, when it was asked for
    is_begun: bool = False
    is_done: bool = False
    move: bytes = b""  # encoded, or nothing if the bot failed


class AutoMover:
    """Plays one game's bots, its ordered and forced moves, and the defaults of its absent seats."""

    def __init__(self, game: LoadedGame, outages: Outages | None = None) -> None:
        self._game, self._table, self._outages = game, game.table, outages
        self._bots: dict[tuple[int, str], Bot] = {}
        self.thoughts: dict[int, Thought] = {}  # by seat
        self._heard: Counter[tuple[int, str]] = Counter()  # steps, by seat and bot
        self.wants_history = False  # nothing is played until the game has its `history`
        self._quiet_at = 0  # the game's length when no bot had anything to say

    def seat_bot(self, seat: int, name: str, idempotency_key: str = "") -> None:
        t = self._table
        bring = None if t.setup.parent else self._bot(seat, name).bring(t.rules, t.content)
        join = Join(f"{name.capitalize()} bot", bring=bring, bot=name)
        command = Command(action=self._game.codec.pack(join), idempotency_key=idempotency_key)
        self._game.act(seat, join, By.BOT, command=command.SerializeToString())

    def run(self) -> bool:
        """Take the steps that are due. Return whether there may be more."""
        t = self._table
        if not (t[BOTS] or self._game.due_ms()) or self._game.is_under_newer_rules:
            return False
        if self._game.stop:
            return False
        self.wants_history = self._lacks_history()
        if self.wants_history:
            return True
        try:
            return all(self._negotiate() or self._answer() for _ in range(_STEPS_AT_ONCE))
        except GameStopped:
            return False

    def _lacks_history(self) -> bool:
        """Whether a bot here listens, and the game's earlier steps have yet to be read for it."""
        t = self._table
        if self._game.history is not None or t.over:
            return False
        return any(self._listens_here(self._bot(*each)) for each in t[BOTS].items())

    @staticmethod
    def _listens_here(bot: Bot) -> bool:
        return bot.listens and (not bot.thinks or type(bot).negotiate is not Bot.negotiate)

    def _negotiate(self) -> bool:
        game, t = self._game, self._table
        if self._quiet_at == game.length or t[PHASE][None] != "playing" or t[PAUSED][None]:
            return False
        for seat, name in t[BOTS].items():
            if name in CHARACTERS and game.talk[seat] < game.talk_limit and self._has_room():
                action = self._ask(seat, name, "negotiate", t.seen_by(seat), seat)
                if action is not None and self._try(seat, action):
                    return True
        self._quiet_at = game.length
        return False

    def due_ms(self) -> int:
        """When there is next a step to take, or 0. A bot that is thinking will say so itself."""
        if not self.thoughts:
            due = self._game.due_ms()
        else:
            seats = [seat for seat in self._table[WAITING] if not self._is_thinking(seat)]
            due = min(filter(None, map(self._game.acts_at, seats)), default=0)
        return max(due, now_ms() + BEAT_MS) if due and self._may_owe_grace() else due

    def _may_owe_grace(self) -> bool:
        """After a silence, no clock moves until the server knows whether that was an outage."""
        clocks, outages = self._game.clocks, self._outages
        if clocks is None or outages is None:
            return False
        if not outages.is_current:
            return True
        return any(clocks.owes_grace(until) for _, until in outages.known[-1:])

    def _is_thinking(self, seat: int) -> bool:
        thought, t = self.thoughts.get(seat), self._table
        return bool(thought and not thought.is_done and t[BOTS][seat])

    def _answer(self) -> bool:
        game, t, now = self._game, self._table, now_ms()
        for seat in sorted(t[WAITING]):
            if not 0 < game.acts_at(seat) <= now:
                continue
            upgrade(game)
            if automatic := game.automatic_move(seat):
                game.act(seat, *automatic)
                return True
            name, prompt = t[BOTS][seat], game.referee.prompt(seat)
            if name and prompt and self._has_room():
                if self._bot(seat, name).thinks and (len(prompt.moves) > 1 or prompt.selection):
                    has_moved = self._play_thought(seat, name, prompt.id)
                    if has_moved is None:
                        continue
                else:
                    move = self._choose(seat, name, prompt)
                    has_moved = move is not None and self._try(seat, move)
                if has_moved:
                    return True
            by = By.RESIGNED if t[RESIGNED][seat] else By.BOT if name else By.CLOCK
            if by is By.CLOCK and self._may_owe_grace():
                continue
            game.act(seat, game.referee.default(seat), by)
            return True
        return False

    def _choose(self, seat: int, name: str, prompt: Prompt) -> Datum | None:
        if self._bot(seat, name).thinks:
            return prompt.moves[0]  # its only move
        return self._ask(seat, name, "choose", prompt)

    def _play_thought(self, seat: int, name: str, prompt_id: int) -> bool | None:
        """Whether a bot's finished thought was played, or None if the game must wait for one."""
        if self._is_thinking(seat):
            return None
        game, thought = self._game, self.thoughts.pop(seat, None)
        if thought and (thought.bot, thought.prompt_id) == (name, prompt_id):
            if not thought.move:
                self._log_failure(seat, "no move")
                return False
            if self._try(seat, game.codec.decoded[thought.move]):
                return True
            if thought.length == game.length:  # or else a deal may have barred its move since
                return False
        seed = self._seed(seat)
        seed = None if seed is None else seed + (prompt_id << 64)
        self.thoughts[seat] = Thought(seat, name, prompt_id, seed, game.length)
        return None

    def _has_room(self) -> bool:
        """Past the limit on steps a bot plays its defaults, which bring any game to an end."""
        return self._game.length < self._game.limits.steps

    def _seed(self, seat: int) -> int | None:
        setup = self._table.setup
        return int.from_bytes(setup.commitment[:6]) + seat if setup.fixed_seed else None

    def _bot(self, seat: int, name: str) -> Bot:
        if (seat, name) not in self._bots:
            self._bots[seat, name] = load_bot(name, self._table.rules, self._seed(seat))
        return self._bots[seat, name]

    def _ask(self, seat: int, name: str, method: str, *arguments: object) -> Datum | None:
        """A bot that fails must not stop its game."""
        try:
            bot = self._bot(seat, name)
            history = self._game.history if self._listens_here(bot) else None
            for event in history[self._heard[seat, name] :] if history else ():
                self._heard[seat, name] += 1
                bot.hear(seen_step(event, seat))
            chosen: Datum | None = getattr(bot, method)(*arguments)
        except Exception as error:
            self._log_failure(seat, type(error).__name__)
            return None
        return chosen

    def _try(self, seat: int, action: Datum) -> bool:
        upgrade(self._game)
        try:
            self._game.act(seat, action, By.BOT)
        except Refusal as refusal:
            self._log_failure(seat, refusal.reason)
            if isinstance(action, Action):
                self._ask(seat, self._table[BOTS][seat], "refused", action, refusal)
            return False
        return True

    def _log_failure(self, seat: int, cause: str) -> None:
        log.warning("bot failed", game=self._game.id, step=self._table.step, seat=seat, cause=cause)
