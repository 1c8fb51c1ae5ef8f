"""What bots are told: in process, through a client, and on a server."""

import asyncio
from random import Random

import pytest

from kifu import AsyncClient, Refused
from kifu.v1 import deals_pb2, seating_pb2
from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.bots import ImaginingBot, RandomBot
from kifu_domain.kit import Refusal
from kifu_service.clients.bot_runner import BotRunner
from kifu_service.server.commands import auto_moves
from kifu_service.server.limits import Limits
from kifu_service.server.live import thinking
from kifu_service.server.workers import WorkerContext
from kifu_sim.playout import Playout
from tests.support.serving import client_of, eventually, play_on, running, seated

SHORT = {"game": "rising-sun", "options": {"rounds": "2"}}


class Listener(ImaginingBot):
    """Tries one bad offer, and checks at each move that it can imagine the game."""

    thinks = False

    def __init__(self, seed=1):
        super().__init__(seed)
        self.steps, self.refusals, self.imagined = [], [], []

    def hear(self, step):
        super().hear(step)
        self.steps.append(step)

    def negotiate(self, t, seat):
        return None if self.refusals else deals.Accept(9999)

    def refused(self, action, refusal):
        self.refusals.append((action, refusal.reason))

    def choose(self, prompt):
        world = self.imagine(prompt.table)
        self.imagined.append(world.prompt(prompt.seat).view == prompt.view)
        return prompt.moves[-1]

    def check(self, said):
        facts = [fact for step in self.steps for fact in step.facts]
        assert [step.number for step in self.steps] == list(range(len(self.steps)))
        assert [fact.text for fact in facts if isinstance(fact, deals.Said)] == said
        assert [action for action, _ in self.refusals] == [deals.Accept(9999)]
        assert len(self.imagined) > 1 and all(self.imagined)


def test_in_process_a_refused_deal_is_heard_and_the_game_goes_on():
    rules, bot = games.find("rising-sun"), Listener()
    bots = [bot, RandomBot(1), RandomBot(2)]
    play = Playout(rules, games.content_of(rules), bots, 1, forgiving=True)
    play.act(1, deals.Say("to you", (0,)))
    play.act(1, deals.Say("not to you", (2,)))
    list(play.steps())
    bot.check(["to you"])
    assert play.table.over and play.refusals == 1
    with pytest.raises(Refusal):
        list(Playout(rules, games.content_of(rules), [Listener(), RandomBot()], 1).steps())


def mid_game(client):
    _, players = seated(client, seats=3, **SHORT)
    players[1].say("to you", (0,))
    players[1].say("not to you", (2,))
    play_on(players, 5)
    return players


def play_beside(players):
    def is_over():
        play_on(players[1:])
        return players[1].view().table.HasField("result")

    eventually(is_over)


def test_a_clients_bot_that_takes_over_hears_the_game_from_its_start(server, client):
    players, bot = mid_game(client), Listener()

    async def play():
        async with AsyncClient(str(server.address), home=None) as remote:
            runner = BotRunner(remote.seat(players[0].ticket), bot)
            await asyncio.gather(runner.play(), asyncio.to_thread(play_beside, players))

    asyncio.run(play())
    bot.check(["to you"])


def test_a_servers_bot_that_takes_over_does_too(client, monkeypatch):
    players, bot = mid_game(client), Listener()
    monkeypatch.setattr(auto_moves, "load_bot", lambda *_: bot)
    monkeypatch.setattr(auto_moves, "CHARACTERS", ("random",))  # so that it is asked to negotiate
    players[0].act(seating_pb2.HandToBot(seat=0, bot="random"))
    play_beside(players)
    bot.check(["to you"])


def test_a_bot_in_a_worker_imagines_the_same_whether_or_not_it_was_there_before(
    tmp_path, monkeypatch
):
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        players = mid_game(client)
        asked = []
        while (view := players[0].view()).waiting:
            asked += [view.step] if view.prompt.id else []
            play_on(players, 1)
    bots, context = [], WorkerContext(str(tmp_path / "games.db"), Limits())
    monkeypatch.setattr(thinking, "load_bot", lambda *_: bots.append(Listener()) or bots[-1])

    def imagined(step):
        thinking.choose_move(context, players[0].game_id, step, 0, "smart", 1)
        assert bots[-1].imagined == [True] and len(bots[-1].steps) == step + 1
        t = context.app.repository.get(players[0].game_id, version=step).table
        return bots[-1].knowledge.imagine(t.seen_by(0), Random(1)).table

    onwards = [imagined(step) for step in (asked[0], asked[-1])]
    assert bots[0].knowledge is bots[1].knowledge
    assert imagined(asked[0]) == onwards[0]
    thinking._knowledge.clear()
    assert imagined(asked[-1]) == onwards[1]


def test_turns_wakes_for_an_offer_only_if_asked_to(client):
    _, (ann, bo) = seated(client)
    waking, sleeping = bo.turns(offers=True), bo.turns()
    first = next(sleeping).prompt.id
    assert next(waking).prompt.id == first
    offer = ann.propose("I bid low").step
    assert [each.deal for each in next(waking).dealings.offers] == [offer]
    bo.act(deals_pb2.Decline(deal=offer))
    again = next(waking)  # the prompt is still to be answered
    assert (again.prompt.id, list(again.dealings.offers)) == (first, [])
    play_on([ann, bo], 2)
    assert next(sleeping).prompt.id > first
    bo.act(next(waking).prompt.choices[0])
    offer = ann.propose("I bid low").step
    view = next(waking)
    assert not view.HasField("prompt") and view.dealings.offers[0].deal == offer
    waking.close(), sleeping.close()


def test_a_seat_reads_the_game_as_text_and_moves_by_label(client):
    _, (ann, bo) = seated(client, "lacrimosa")
    bo.say("psst", (0,))
    hand = [item.label for item in ann.view().prompt.selection.items]
    text, public = ann.describe(), client.spectate(ann.game_id).describe(rules=False)
    assert "**LA-5**" in text and "psst" in text and all(f"\n- {card}: " in text for card in hand)
    assert "**LA-5**" not in public and "psst" not in public and "- hand:" not in public
    with pytest.raises(Refused, match="The closest"):
        ann.act("Resign")
    ann.act("; ".join(hand[2:]).lower())
    assert f"plan: [{'; '.join(hand[2:])}]" in ann.describe(rules=False)
    with pytest.raises(Refused, match="not being asked"):
        ann.act(hand[0])
