"""Long games, stored as a server stores them, and made without one."""

from kifu.v1.record_pb2 import Command
from kifu.v1.service_pb2 import CreateTableRequest, JoinRequest
from kifu_domain import deals
from kifu_domain.kit import WAITING
from kifu_service.server.access import digest_of
from kifu_service.server.application import GameApplication
from kifu_service.server.commands import acting, create_table, seats
from kifu_service.server.limits import Limits
from kifu_service.storage import open_database

TOKENS = [f"seat-{seat}" * 4 for seat in range(4)]


class Served:
    """A game of four guests that takes commands as the server does. Its events wait to be saved."""

    def __init__(self, game, options, host="host" * 6):
        request = CreateTableRequest(game=game, seats=4, options=options, seed=1, open=True)
        self.game = create_table.check_request(request, host).create(Limits())
        for token in TOKENS:
            seats.join(self.game, JoinRequest(name="Guest"), token)
        self._digests = [digest_of(self.game.id, token) for token in TOKENS]

    def act(self, seat, action, prompt_id=0):
        game = self.game
        key, packed = f"key {game.length}", game.codec.pack(action)
        command = Command(action=packed, prompt_id=prompt_id, idempotency_key=key)
        return acting.act(game, self._digests[seat], command).step

    def move(self):
        seat = min(self.game.table[WAITING])
        prompt = self.game.referee.prompt(seat)
        self.act(seat, prompt.moves[0], prompt.id)

    def negotiate(self):
        """Five steps: a whisper, an offer that is declined, and a deal that is made and kept."""
        seat = self.game.length % 4
        other = (seat + 1) % 4
        name = self.game.table.name(other)
        self.act(seat, deals.Say(f"Offer {self.game.length}.", (other,)))
        for answer in (deals.Decline, deals.Accept):
            offer = self.act(seat, deals.Propose(f"I pay {name} 1; {name} pays me 1"))
            self.act(other, answer(offer))


HISTORIES = {
    "l5r, after moves alone": ("l5r", {"max_turns": "10000", "hand_limit": "8"}, Served.move),
    "rising-sun, after talk and deals": ("rising-sun", {"rounds": "20"}, Served.negotiate),
}
MOVES, TALK = HISTORIES.values()


def store_long_game(location, steps, history=TALK, *, to_its_end=False, host="host" * 6):
    """Store a game of at least so many steps, with no checkpoint, and give it as it stands."""
    game, options, pass_time = history
    served = Served(game, options | {"disclosure": "public"}, host)
    while served.game.length < steps:
        pass_time(served)
    while to_its_end and not served.game.table.over:
        served.move()
    with open_database(str(location)) as database:
        GameApplication(database, Limits()).save(served.game)
    return served.game
