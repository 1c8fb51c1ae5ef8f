"""The client for programs with no event loop. Each method is that of the async class."""

import functools
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from google.protobuf.message import Message

from kifu.client.host import AsyncHost
from kifu.client.league import AsyncLeague
from kifu.client.lobby import USER_HOME, AsyncClient
from kifu.client.seat import AsyncSeat
from kifu.client.transport import BlockingTransport
from kifu.client.witness import AsyncWitness
from kifu.errors import Tampered
from kifu.home import Home, Membership, Ticket
from kifu.v1.record_pb2 import Receipt

P = ParamSpec("P")
R = TypeVar("R")


def _run(awaitable: Awaitable[R]) -> R:
    try:
        next(awaitable.__await__())
    except StopIteration as done:
        result: R = done.value
        return result
    raise RuntimeError("A blocking transport never suspends a coroutine.")


def _call(method: Callable[Concatenate[Any, P], Awaitable[R]]) -> Callable[Concatenate[Any, P], R]:
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return _run(method(self._inner, *args, **kwargs))

    functools.update_wrapper(call, method)
    return call


def _each(
    method: Callable[Concatenate[Any, P], AsyncGenerator[R, None]],
) -> Callable[Concatenate[Any, P], Generator[R, None, None]]:
    def each(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Generator[R, None, None]:
        items = method(self._inner, *args, **kwargs)
        try:
            while True:
                yield _run(anext(items))
        except StopAsyncIteration:
            return
        finally:
            _run(items.aclose())

    functools.update_wrapper(each, method)
    return each


class Witness:
    """A reader of one game. With no token, that is a spectator."""

    def __init__(self, inner: AsyncWitness) -> None:
        self._inner, self.game_id = inner, inner.game_id

    @property
    def on_tampered(self) -> Callable[[Tampered], None] | None:
        """What is called with a false step. With None, following raises `Tampered` instead."""
        return self._inner.on_tampered

    @on_tampered.setter
    def on_tampered(self, callback: Callable[[Tampered], None] | None) -> None:
        self._inner.on_tampered = callback

    view = _call(AsyncWitness.view)
    describe = _call(AsyncWitness.describe)
    follow = _each(AsyncWitness.follow)
    watch = _each(AsyncWitness.watch)
    export = _call(AsyncWitness.export)
    audit = _call(AsyncWitness.audit)
    analyze = _call(AsyncWitness.analyze)


class Seat(Witness):
    """A seat, or with the `number` -1, the arbiter. `Client.join` gives one."""

    _inner: AsyncSeat

    def __init__(self, inner: AsyncSeat) -> None:
        super().__init__(inner)
        self.number = inner.number
        self.receipts: list[Receipt] = inner.receipts

    @property
    def token(self) -> str:
        return self._inner.token

    @property
    def ticket(self) -> Ticket:
        return self._inner.ticket

    act = _call(AsyncSeat.act)
    command = _call(AsyncSeat.command)
    turns = _each(AsyncSeat.turns)
    show_share = _call(AsyncSeat.show_share)
    say = _call(AsyncSeat.say)
    preview_deal = _call(AsyncSeat.preview_deal)
    deal_terms = _call(AsyncSeat.deal_terms)
    orders = _call(AsyncSeat.orders)
    preview_talk = _call(AsyncSeat.preview_talk)
    propose = _call(AsyncSeat.propose)
    resign = _call(AsyncSeat.resign)
    leave = _call(AsyncSeat.leave)
    change_bring = _call(AsyncSeat.change_bring)
    vote = _call(AsyncSeat.vote)
    invite = _call(AsyncSeat.invite)
    replace_token = _call(AsyncSeat.replace_token)


class Host:
    """The maker of a table. `Client.host` gives one."""

    def __init__(self, inner: AsyncHost) -> None:
        self._inner, self.game_id = inner, inner.game_id

    remove = _call(AsyncHost.remove)
    seat_bot = _call(AsyncHost.seat_bot)
    cancel = _call(AsyncHost.cancel)


class League:
    """A league, for its organiser, a member or the public. `Client.league` gives one."""

    def __init__(self, inner: AsyncLeague) -> None:
        self._inner, self.membership = inner, inner.membership

    get = _call(AsyncLeague.get)
    import_roster = _call(AsyncLeague.import_roster)
    invite = _call(AsyncLeague.invite)
    set_reserve = _call(AsyncLeague.set_reserve)
    remove_key = _call(AsyncLeague.remove_key)
    start_season = _call(AsyncLeague.start_season)
    start_round = _call(AsyncLeague.start_round)
    cancel_table = _call(AsyncLeague.cancel_table)
    substitute = _call(AsyncLeague.substitute)
    set_destination = _call(AsyncLeague.set_destination)
    history = _call(AsyncLeague.history)
    investigate = _call(AsyncLeague.investigate)
    seats = _call(AsyncLeague.seats)

    def sit(self, game_id: str, *, bring: str | Message | None = None) -> Seat:
        """As `AsyncLeague.sit`."""
        return Seat(_run(self._inner.sit(game_id, bring=bring)))

    def arbiter(self, game_id: str) -> Seat:
        """As `AsyncLeague.arbiter`."""
        return Seat(_run(self._inner.arbiter(game_id)))


class _BlockingClient(AsyncClient):
    """An `AsyncClient` whose coroutines never suspend."""

    _transport_type = BlockingTransport


class Client:
    """A connection to one server. `AsyncClient` explains the arguments."""

    def __init__(
        self,
        server: str = "",
        *,
        home: Home | None = USER_HOME,
        operator_token: str = "",
        patience: float = 60.0,
    ) -> None:
        self._inner = _BlockingClient(
            server, home=home, operator_token=operator_token, patience=patience
        )
        self.address = self._inner.address

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    close = _call(AsyncClient.close)
    server = _call(AsyncClient.server)
    games = _call(AsyncClient.games)
    create_table = _call(AsyncClient.create_table)
    tables = _each(AsyncClient.tables)
    disputes = _each(AsyncClient.disputes)
    standings = _each(AsyncClient.standings)
    left_out_of_standings = _call(AsyncClient.left_out_of_standings)
    leagues = _each(AsyncClient.leagues)

    def create_league(self, name: str) -> League:
        """Make a league, and be its organiser."""
        return League(_run(self._inner.create_league(name)))

    def join_league(self, invitation: str) -> League:
        """Be the member whom an invitation is for, on this device."""
        return League(_run(self._inner.join_league(invitation)))

    def league(self, league: str | Membership) -> League:
        """As `AsyncClient.league`."""
        return League(self._inner.league(league))

    def spectate(self, game_id: str) -> Witness:
        return Witness(self._inner.spectate(game_id))

    def seat(self, ticket: Ticket) -> Seat:
        """Come back to a seat. `Home.tickets` has those that were taken before."""
        return Seat(self._inner.seat(ticket))

    def host(self, game_id: str, token: str = "") -> Host:
        """As `AsyncClient.host`."""
        return Host(self._inner.host(game_id, token))

    def join(
        self,
        invitation: str,
        name: str,
        *,
        bring: str | Message | None = None,
        guest: bool = False,
        seat: int | None = None,
    ) -> Seat:
        """As `AsyncClient.join`."""
        return Seat(_run(self._inner.join(invitation, name, bring=bring, guest=guest, seat=seat)))
