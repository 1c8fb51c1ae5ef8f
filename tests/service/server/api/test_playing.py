"""Whole games, and the promises about each command."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from kifu import select
from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.view_pb2 import PHASE_FINISHED
from kifu_catalog import games
from kifu_domain.kit import ALL_SEEING
from kifu_replays.codec import Codec
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.verify import verify
from tests.service.server.api.helpers import act, command, first_move, nothing_stored, refused
from tests.support.serving import client_of, play_on, running, seated


def any_answer(prompt, random):
    """What a client that knows no game can do with a prompt."""
    selection = prompt.selection
    items = list({item.group or -at: item for at, item in enumerate(selection.items)}.values())
    chosen = random.sample(items, min(selection.most, len(items)))
    fits = len(chosen) >= selection.least and sum(i.weight for i in chosen) >= selection.need
    if chosen and fits and random.random() < 0.7:
        return select(prompt, chosen)
    return random.choice(prompt.choices)


@pytest.mark.parametrize("game", games.names())
def test_a_client_that_knows_no_game_finishes_any_game(client, game):
    rules = games.find(game)
    short = {"max_turns": "8", "max_rounds": "5"}
    options = {each.name: short[each.name] for each in rules.options if each.name in short}
    _, (seat,) = seated(client, game, bots=["random"], options=options)
    random = Random(1)
    for view in seat.turns():
        assert view.board.type_url and all(choice.label for choice in view.prompt.choices)
        seat.act(any_answer(view.prompt, random))
    assert seat.view().table.phase == PHASE_FINISHED
    report = verify(seat.export(), receipts=seat.receipts)
    assert report.ok and "rules" in report.checked


def test_five_secret_picks_at_the_same_instant_are_all_accepted(client):
    _, players = seated(client, "rising-sun", 5)
    picks, start = [player.view().prompt.choices[-1] for player in players], threading.Barrier(5)
    before = players[0].view().step

    def pick(seat):
        start.wait()
        return players[seat].act(picks[seat]).step

    with ThreadPoolExecutor(5) as pool:
        assert sorted(pool.map(pick, range(5))) == list(range(before + 1, before + 6))


def test_talk_never_makes_a_move_stale(client):
    _, (red, blue) = seated(client)
    choice = red.view().prompt.choices[0]
    said = blue.say("Wait!")
    assert red.act(choice).step == said.step + 1


def test_a_stale_answer_is_not_applied_to_the_next_question(server, client, stub):
    _, players = seated(client, guest=True)
    late = first_move(players[0], "late", at=0)
    play_on(players, 2)
    with nothing_stored(server), refused("ABORTED", "STALE_PROMPT", "now at prompt"):
        act(stub, players[0], late)


def test_a_command_sent_twice_is_applied_once(server, client, stub):
    _, (red, blue) = seated(client, guest=True)
    sent = first_move(red)
    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(lambda _: act(stub, red, sent), range(4)))
    assert receipts == [receipts[0]] * 4 and red.view().step == receipts[0].step
    act(stub, blue, first_move(blue))  # the same key is another seat's to use too
    with nothing_stored(server):
        assert act(stub, red, sent) == receipts[0]
        with refused("ALREADY_EXISTS", "KEY_REUSED", f"step {receipts[0].step}"):
            act(stub, red, command(deals_pb2.Say(text="other content")))


def test_a_restarted_server_carries_on_and_remembers_its_answers(tmp_path):
    with running(tmp_path / "games.db") as first, client_of(first) as client:
        _, players = seated(client, "rising-sun", 3)
        play_on(players, 20)
        receipt = players[1].act(deals_pb2.Say(text="Back soon."), key="said")
        views = [player.view() for player in players]
    with running(tmp_path / "games.db") as second, client_of(second) as client:
        players = [client.seat(player.ticket) for player in players]
        assert [player.view() for player in players] == views
        assert players[1].act(deals_pb2.Say(text="Back soon."), key="said") == receipt
        play_on(players)
        assert verify(players[0].export(), receipts=[receipt]).ok


def test_the_view_at_a_past_step_is_the_one_that_was_live(client):
    _, players = seated(client, "rising-sun", 2, options={"rounds": "1"})
    live = {}
    while (view := players[0].view()).waiting:
        live[view.step] = view
        play_on(players, 1)
    assert len(live) > 5
    assert {step: players[0].view(step) for step in live} == live


def test_the_record_folds_to_the_live_table(client):
    _, players = seated(client, "rising-sun", 3, options={"rounds": "2"})
    play_on(players)
    replay = Replay.open(Record.decode(players[0].export()))
    board = Codec.of(replay.rules).pack(replay.rules.view(replay.table))
    assert board == players[0].view(viewer=ALL_SEEING).board


def test_d_20_each_accepted_command_has_a_signed_receipt_for_its_head(client):
    _, players = seated(client)
    play_on(players)
    heads = [update.head for update in players[0].watch()]
    receipts = players[0].receipts + players[1].receipts
    assert sorted(receipt.step for receipt in receipts) == list(range(1, len(heads)))
    assert all(receipt.head == heads[receipt.step] for receipt in receipts)
    assert {receipt.key for receipt in receipts} == {client.server().keys[-1].key}


def test_a_view_holds_offers_and_debts_and_marks_moves_that_break_a_promise(client):
    _, (red, blue) = seated(client, seed=3)
    offer = red.propose("blue bids low").step
    assert [each.deal for each in blue.view().dealings.offers] == [offer]
    blue.act(deals_pb2.Accept(deal=offer))
    view = blue.view()
    assert [debt.deal for debt in view.dealings.debts] == [offer]
    marks = {int(choice.label.split()[1]): bool(choice.breaks) for choice in view.prompt.choices}
    assert marks == {card: card > 7 for card in marks} and len(set(marks.values())) == 2
    play_on([red, blue])
    (deal,) = red.audit(verdict="broken").deals
    assert (deal.id, deal.terms[0].debtor) == (offer, 1)


def test_accept_racing_withdraw_has_one_winner(client):
    def race(actions):
        def one(seat, action):
            try:
                return bool(seat.act(action))
            except Exception as refusal:
                assert refusal.clause
                return False

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(one, (red, blue), actions))

    for _ in range(5):
        _, (red, blue) = seated(client)
        offer = red.propose("blue bids low").step
        withdrawn, accepted = race(
            [deals_pb2.WithdrawOffer(deal=offer), deals_pb2.Accept(deal=offer)]
        )
        assert withdrawn != accepted and bool(red.view().dealings.deals) == accepted


def test_the_games_on_offer_come_with_their_options(stub):
    offered = {game.name: game for game in stub.ListGames(api.ListGamesRequest()).games}
    assert set(offered) == set(games.names())
    options = {option.name: option for option in offered["rising-sun"].options}
    assert (options["rounds"].default, options["rounds"].allowed) == ("5", "1 to 20")
    assert (offered["rising-sun"].least_seats, offered["rising-sun"].most_seats) == (2, 5)
