"""Acting in one game: signing commands, keeping receipts, and waiting for one's turn."""

import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import replace

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf import any_pb2
from google.protobuf.message import Message

from kifu import proofs
from kifu.addresses import ARBITER, Address
from kifu.client.invitations import new_invitation
from kifu.client.moves import labelled, packed
from kifu.client.play_stream import PlayStreams
from kifu.client.transport import Transport
from kifu.client.trust import TrustedKeys
from kifu.client.witness import AsyncWitness
from kifu.errors import KifuError, Refused
from kifu.home import Home, Ticket
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command, Receipt
from kifu.v1.view_pb2 import PHASE_ABORTED, PHASE_FINISHED, PHASE_SHARING, Choice, View

_ADDRESS_SIGNS = frozenset(":@/\\\uff1a\uff20\uff0f")


def new_token() -> str:
    return secrets.token_urlsafe(24)


class AsyncSeat(AsyncWitness):
    """A seat, or with the `number` -1, the arbiter. `AsyncClient.join` gives one."""

    def __init__(self, transport: Transport, trust: TrustedKeys, home: Home | None, ticket: Ticket):
        super().__init__(transport, ticket.game_id, ticket.token)
        self.ticket, self.number = ticket, ticket.seat
        self.receipts: list[Receipt] = []
        self._trust, self._home, self._streams = trust, home, PlayStreams(transport)
        self._check.is_arbiters = ticket.seat == ARBITER
        key = bytes.fromhex(ticket.key)
        self._key = Ed25519PrivateKey.from_private_bytes(key) if key else None

    async def act(self, action: Message | str, prompt_id: int = 0, *, key: str = "") -> Receipt:
        """Take an action: a prompt's `Choice` or its label, or any action's message.

        A move given as a message needs the id of the prompt that it answers. If this raises
        `Unavailable`, the same call with the same idempotency `key` is applied at most once.
        """
        if isinstance(action, str):
            prompt = (await self.view()).prompt
            if prompt_id and prompt_id != prompt.id:
                raise Refused(f"Prompt {prompt_id} has passed.", "STALE_PROMPT")
            action = labelled(prompt, action)
        if isinstance(action, Choice):
            prompt_id, action = action.prompt_id, action.move
        command = await self.command(action, prompt_id, key=key)
        try:
            if (receipt := await self._streams.act(command)) is None:
                request = api.ActRequest(game_id=self.game_id, command=command)
                receipt = (await self._transport.call("Act", request, self.token)).receipt
        except Refused as refusal:
            if refusal.reason in ("STEPS_LOST", "BAD_SIGNATURE"):
                self._seen = (-1, b"")  # the next command is signed on what the store has
            if refusal.reason == "STEPS_LOST":
                self._check.restart()
            raise
        return await self._keep(receipt, command)

    async def command(self, action: Message, prompt_id: int = 0, *, key: str = "") -> Command:
        """An action as the command that `act` would send, signed if this player has a key."""
        key = key or secrets.token_urlsafe(9)
        command = Command(action=packed(action), prompt_id=prompt_id, idempotency_key=key)
        if self._key:
            if self._seen[0] < 0:
                await self.view()
            command.signature.seen_step, command.signature.seen_head = self._seen
            signed = proofs.command_bytes(self.game_id, self.number, command)
            command.signature.value = self._key.sign(signed)
        return command

    async def turns(self, *, offers: bool = False) -> AsyncGenerator[View, None]:
        """The view each time that this seat is asked something new, until the game is over.

        With `offers`, also each time that a new offer awaits its answer. Such a view may have no
        prompt. One that has a prompt comes again once the seat has acted, until that is answered.
        """
        asked = offered = acted = 0
        start = (await self.view()).step if self._check.length else 0
        request = api.WatchRequest(from_step=start, with_steps=True, turns_only=True)
        async with aclosing(self._checked(self._streams.batches, request)) as batches:
            async for batch in batches:
                view = batch.view
                if view.table.phase in (PHASE_FINISHED, PHASE_ABORTED):
                    return
                await self._show_share_if_awaited(view)
                if view.table.paused:
                    asked = offered = 0
                    continue
                awaiting = (o.deal for o in view.dealings.offers if self.number in o.awaiting)
                newest = max(awaiting, default=0) if offers else 0
                is_unanswered = offers and view.prompt.id and len(self.receipts) > acted
                is_new = view.prompt.id > asked or newest > offered
                if (is_new or is_unanswered) and not self._has_answered(view):
                    asked, offered = max(asked, view.prompt.id), max(offered, newest)
                    acted = len(self.receipts)
                    yield view

    async def show_share(self) -> None:
        """Show this seat's share of the seed, if the game waits for it. `turns` does this."""
        await self._show_share_if_awaited(await self.view())

    async def say(self, text: str, to: tuple[int, ...] = ()) -> Receipt:
        """Speak to the seats `to`, or with none, to whom the line says: see `preview_talk`."""
        said = deals_pb2.Say(text=text, to=to) if to else (await self.preview_talk(text)).say
        return await self.act(said)

    async def preview_talk(self, line: str) -> api.PreviewTalkResponse:
        """What a typed line would say, to whom, and who could read it. Nothing is sent to them.

        "to blue: hi", "blue: hi", "@blue hi" and "/w blue hi" whisper, by a seat's name or its
        player's. A line that may be a mistyped whisper raises `Refused`.
        """
        request = api.PreviewTalkRequest(game_id=self.game_id, line=line)
        read: api.PreviewTalkResponse = await self._transport.call(
            "PreviewTalk", request, self.token
        )
        # The seat is about to sign this text, so the server may only have taken an address off.
        address, text, rest = line.rpartition(read.say.text or line)
        if not text or rest.strip() or (address.strip() and _ADDRESS_SIGNS.isdisjoint(address)):
            raise KifuError("The server's reading of the line is not what was typed.", "INVALID")
        return read

    async def propose(self, text: str) -> Receipt:
        """Make an offer, typed like "I pay red 3; red withdraws". Its id is the receipt's step."""
        return await self.act(deals_pb2.Propose(text=text))

    async def preview_deal(self, text: str, counters: int = 0) -> api.PreviewDealResponse:
        """A typed deal's terms and warnings, or its `fault`. `act` on its `offer` sends it."""
        request = api.PreviewDealRequest(game_id=self.game_id, text=text, counters=counters)
        read: api.PreviewDealResponse = await self._transport.call(
            "PreviewDeal", request, self.token
        )
        return read

    async def deal_terms(self, counters: int = 0) -> api.ListDealTermsResponse:
        """The terms that can be built now, and the text that a counter-offer opens with."""
        request = api.ListDealTermsRequest(game_id=self.game_id, counters=counters)
        terms: api.ListDealTermsResponse = await self._transport.call(
            "ListDealTerms", request, self.token
        )
        return terms

    async def orders(self) -> api.ListOrdersResponse:
        """The standing orders and queued moves that can be given now, and those in force."""
        request = api.ListOrdersRequest(game_id=self.game_id)
        found: api.ListOrdersResponse = await self._transport.call(
            "ListOrders", request, self.token
        )
        return found

    async def resign(self) -> Receipt:
        return await self.act(seating_pb2.Resign())

    async def leave(self) -> Receipt:
        """Give the seat up, until the first share of the seed is shown. Its token stops working."""
        receipt = await self.act(seating_pb2.Leave())
        if self._home:
            self._home.forget(self.ticket)
        return receipt

    async def change_bring(self, bring: str | Message) -> Receipt:
        """Bring something else, given as to `join`, until the first share of the seed is shown."""
        return await self.act(seating_pb2.ChangeBring(bring=await self._read_bring(bring)))

    async def vote(
        self, motion: str, *, decline: bool = False, nominee: seating_pb2.Player | None = None
    ) -> Receipt:
        """Propose or agree to a "draw", a "pause", to "resume", or a nominee as "arbiter"."""
        chosen = seating_pb2.Motion.Value(f"MOTION_{motion.upper()}")
        return await self.act(seating_pb2.Vote(motion=chosen, decline=decline, nominee=nominee))

    async def invite(self, seat: int | None = None, *, takeover: bool = False) -> str:
        """A one-time invitation for `join`: to add a key to this seat, or to take it over.

        The arbiter names the `seat`. It replaces that seat's open invitation, if there is one.
        """
        number, server = self.number if seat is None else seat, Address.parse(self.ticket.server)
        invitation, action = new_invitation(server, self.game_id, number, takeover)
        await self.act(action)
        return str(invitation)

    async def replace_token(self, seat: int | None = None) -> str:
        """Give this seat a new token, or as the arbiter or host, a guest's seat. Return it."""
        token, own = new_token(), seat in (None, self.number)
        number = self.number if seat is None else seat
        action = seating_pb2.ReplaceToken(seat=number)
        command = await self.command(action, key=proofs.replacement_key(token))
        request = api.ReplaceTokenRequest(game_id=self.game_id, seat=number, token=token)
        if self._key:
            request.signature.CopyFrom(command.signature)
        caller = "" if own and self._key else self.token
        response = await self._transport.call("ReplaceToken", request, caller)
        if own:
            self.token, self.ticket = token, replace(self.ticket, token=token)
            if self._home:
                self._home.keep(self.ticket)
        await self._keep(response.receipt)
        return token

    async def _read_bring(self, bring: str | Message) -> any_pb2.Any:
        if isinstance(bring, str):
            asked = api.ReadBringRequest(game_id=self.game_id, text=bring)
            return packed((await self._transport.call("ReadBring", asked)).bring)
        return packed(bring)

    async def _brought(self) -> any_pb2.Any:
        """What this seat last said that it brings."""
        join, change, brought = seating_pb2.Join(), seating_pb2.ChangeBring(), any_pb2.Any()
        async with aclosing(self.follow()) as batches:
            async for batch in batches:
                for update in batch.updates:
                    for action in (join, change):
                        if update.seat == self.number and update.action.Unpack(action):
                            brought.CopyFrom(action.bring)
                if batch.caught_up:
                    break
        return brought

    def _has_answered(self, view: View) -> bool:
        """Whether a view is older than this seat's last step. A newer one is on its way."""
        return bool(self.receipts) and view.step < min(self.receipts[-1].step, self._seen[0])

    async def _show_share_if_awaited(self, view: View) -> None:
        awaited = self.ticket.share and any(each.seat == self.number for each in view.waiting)
        awaited = awaited and not self._has_answered(view)
        if view.table.phase == PHASE_SHARING and awaited and not view.table.paused:
            share = seating_pb2.ShowShare(share=bytes.fromhex(self.ticket.share))
            with suppress(Refused):  # a clock or a pause came first, and the next view says so
                await self.act(share, key="share")

    async def _keep(self, receipt: Receipt, command: Command | None = None) -> Receipt:
        await self._trust.check(receipt, self.game_id)
        self._saw(receipt.step, receipt.head)
        self.receipts.append(receipt)
        if self._home:
            self._home.keep_receipt(receipt)
        # The arbiter does not see its own ruling on a private deal.
        action = command.action if command and self.number >= 0 else None
        with self._alerting():
            self._check.expect(receipt.step, receipt.head, action)
        return receipt
