"""The steps that the server takes by itself: for its bots, for clocks and for resigned seats."""

from kifu_catalog.bots import load_bot
from kifu_domain.bots import Bot
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.engine.seating import Join, UpgradeRules
from kifu_domain.kit import PHASE, WAITING, By, Datum, Refusal
from kifu_domain.kit.common import BOTS, PAUSED, RESIGNED, VERSION
from kifu_replays.record.chain import now_ms
from kifu_service.logs import log
from kifu_service.server.loaded_game import LoadedGame

_STEPS_AT_ONCE = 16  # then other games get their turn


def upgrade(game: LoadedGame) -> None:
    """Move a game on to a plug-in's newest rules, if the plug-in no longer plays its own."""
    t = game.table
    if t[VERSION][None] < t.rules.version and not (t.over or t.rules.plays(t[VERSION][None])):
        game.act(-1, UpgradeRules(t.rules.version), By.HOST)


class AutoMover:
    """Plays one game's bots, and the defaults of its absent seats."""

    def __init__(self, game: LoadedGame) -> None:
        self._game, self._table = game, game.table
        self._bots: dict[tuple[int, str], Bot] = {}
        self._quiet_at = 0  # the game's length when no bot had anything to say

    def seat_bot(self, seat: int, name: str) -> None:
        t = self._table
        bring = None if t.setup.parent else self._bot(seat, name).bring(t.rules, t.content)
        self._game.act(seat, Join(f"{name.capitalize()} bot", bring=bring, bot=name), By.BOT)

    def run(self) -> bool:
        """Take the steps that are due. Return whether there may be more."""
        t = self._table
        if not (t[BOTS] or self._game.due_ms()) or self._game.is_under_newer_rules:
            return False
        return all(self._negotiate() or self._answer() for _ in range(_STEPS_AT_ONCE))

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

    def _answer(self) -> bool:
        game, t, now = self._game, self._table, now_ms()
        for seat in sorted(t[WAITING]):
            if 0 < game.acts_at(seat) <= now:
                upgrade(self._game)
                name, prompt = t[BOTS][seat], game.referee.prompt(seat)
                chooses = name and prompt and self._has_room()
                move = self._ask(seat, name, "choose", prompt) if chooses else None
                if move is None or not self._try(seat, move):
                    by = By.RESIGNED if t[RESIGNED][seat] else By.BOT if name else By.CLOCK
                    game.act(seat, game.referee.default(seat), by)
                return True
        return False

    def _has_room(self) -> bool:
        """Past the limit on steps a bot plays its defaults, which bring any game to an end."""
        return self._game.length < self._game.limits.steps

    def _bot(self, seat: int, name: str) -> Bot:
        if (seat, name) not in self._bots:
            setup = self._table.setup
            seed = int.from_bytes(setup.commitment[:6]) + seat if setup.fixed_seed else None
            self._bots[seat, name] = load_bot(name, self._table.rules, seed)
        return self._bots[seat, name]

    def _ask(self, seat: int, name: str, method: str, *arguments: object) -> Datum | None:
        """A bot that fails must not stop its game."""
        try:
            chosen: Datum | None = getattr(self._bot(seat, name), method)(*arguments)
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
            return False
        return True

    def _log_failure(self, seat: int, cause: str) -> None:
        log.warning("bot failed", game=self._game.id, step=self._table.step, seat=seat, cause=cause)
