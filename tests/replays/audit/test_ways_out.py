import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.games.rising_sun.moves import Fight, Withdraw
from kifu_domain.kit import ALL_SEEING
from kifu_domain.prompt import prompt_of
from kifu_replays.audit import audit
from kifu_replays.audit.seat_view import sight_of
from kifu_replays.render.page import page_of
from kifu_replays.replay import Replay
from tests.replays.audit.battles import BLUE, GREEN, RED, Battle
from tests.support.recording import record_of

NO_WAY = "No legal move then would have kept it"


def evidence(report):
    terms = [(deal, term) for deal in report.deals for term in deal.terms]
    return {(d.id, t.number): t.evidence for d, t in terms if t.HasField("evidence")}


def unpaid(coins_left):
    game = Battle()
    game.deal(RED, "blue withdraws; I pay blue 2 if blue withdraws", BLUE)
    game.act(RED, deals.Pay(GREEN, deals.stakes.coins_of(game.table, RED) - coins_left))
    game.act(BLUE, Withdraw())
    game.act(RED, Fight())
    return game.defaults()


@pytest.mark.parametrize("coins", [0, 1])
@pytest.mark.parametrize("viewer", [ALL_SEEING, RED, BLUE])
def test_a_debtor_without_the_coins_had_no_way_out_in_any_export(viewer, coins):
    record = unpaid(coins).record(viewer)
    (found,) = evidence(audit(record)).values()
    assert found.instead.startswith(NO_WAY)
    assert not (found.withheld or found.alternatives)
    assert NO_WAY in page_of(record, viewer, 0)


def test_a_creditor_is_told_only_that_the_debtor_held_enough():
    (found,) = evidence(audit(unpaid(2).record(BLUE))).values()
    assert found.withheld
    assert found.instead.startswith("It held enough coins for this debt. Whether older debts")


def test_a_move_that_a_secured_deal_barred_was_no_way_out():
    game = Battle(joiners=(BLUE, GREEN))
    game.deal(RED, "blue withdraws", BLUE)
    secured = game.act(GREEN, deals.Propose("blue will not withdraw"))
    game.act(BLUE, deals.Accept(secured, secure=True))
    for seat in (BLUE, GREEN, RED):
        game.act(seat, Fight())
    (whole,) = evidence(audit(game.record())).values()
    assert not whole.alternatives
    assert whole.instead.startswith(NO_WAY) and "barred: Withdraw" in whole.instead
    (creditors,) = evidence(audit(game.record(RED))).values()
    assert creditors.instead.endswith("this record does not show may have barred that.")


@pytest.mark.parametrize("game", sorted(set(games.names()) - {"bluff"}))
def test_every_way_out_was_legal_and_no_export_claims_more_than_the_whole_record(game):
    record = record_of(game, games.find(game).seat_counts[-1], bots="treacherous")
    replay, whole = Replay.open(record), evidence(audit(record))
    assert whole
    for found in whole.values():
        if found.alternatives:
            seat = found.sighting.seat
            prompt = prompt_of(sight_of(replay, seat, found.step - 1), seat)
            barred = {move.label(prompt.table) for move in prompt.barred or ()}
            legal = {move.label(prompt.table) for move in deals.judging.conduct.choices(prompt)}
            assert set(found.alternatives) <= legal - barred
    for viewer in (0, 1):
        for key, found in evidence(audit(record, viewer=viewer)).items():
            if found.instead != whole[key].instead:
                assert any(word in found.instead for word in ("Whether", "may have", "at least"))
