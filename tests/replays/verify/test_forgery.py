"""What the holder of the server's key can do: chain and seal anything."""

import pytest

import bluff
from kifu.v1 import record_pb2, seating_pb2
from kifu_domain.engine.seating import HandToBot, Resign
from kifu_domain.kit import SPECTATOR, By, Table
from kifu_domain.prompt import Prompt
from kifu_replays.verify import TrustedKeys, verify
from tests.replays.verify.forgery import chained_again, with_header, with_parts
from tests.support.recording import SERVER_KEY
from tests.support.signed import SignedGame, key_of, public

GUESTS = ("guest 1", "guest 2")
ANN = TrustedKeys(frozenset([public(key_of("Ann"))]))


def failure(record, **trust):
    found = verify(record, **trust).failure
    return found and (found.check, found.step)


def test_chaining_again_changes_nothing_by_itself():
    game = SignedGame().start().play()
    assert verify(chained_again(game, game.links)).ok


def test_d_23_an_illegal_move_fails_though_chained_and_sealed(monkeypatch):
    game = SignedGame(names=GUESTS).start().play(2)
    with monkeypatch.context() as crooked:
        crooked.setattr(Prompt, "check", lambda *_: None)
        crooked.setattr(Table, "take", lambda *_: None)
        step = game.act(0, bluff.Bid(99))
    record = game.play().record()
    assert failure(record) == ("rules", step)
    assert "BL-2" in verify(record).failure.detail


def test_d_21_a_rigged_shuffle_fails_though_every_player_signed_it(monkeypatch):
    with monkeypatch.context() as crooked:
        crooked.setattr(Table, "shuffled", lambda _, cards: sorted(cards))
        game = SignedGame().start()
    dealt = len(game.links) - 1
    assert failure(game.play().record()) == ("rules", dealt)


def test_d_21_a_secret_other_than_the_committed_one_fails():
    assert failure(SignedGame().start().play().record(secret=bytes(32))) == ("seed", 0)


def test_d_21_a_share_other_than_the_committed_one_fails():
    game = SignedGame().start().play()
    other = seating_pb2.ShowShare(share=bytes(32))
    report = verify(with_parts(game, 4, lambda part: part.command.action.Pack(other), [0]))
    assert ("seed", "failed", 4) in [(f.check, f.outcome, f.step) for f in report.findings]


def test_d_23_a_false_fact_fails_and_is_quoted():
    game = SignedGame(names=GUESTS).start().play()
    won = game.chain.codec.codec.pack(bluff.RoundWon(0, (15, 15)))
    report = verify(with_parts(game, 4, lambda part: part.facts[0].fact.CopyFrom(won), [0]))
    assert report.first_bad_step == 4
    assert "it tells “The bids are 15 and 15: Red scores.”" in report.failure.detail


def test_d_23_telling_one_seat_something_else_fails():
    game = SignedGame(names=GUESTS).start().play()
    report = verify(with_parts(game, 2, lambda part: part.changes.pop(0), [2]))
    assert report.first_bad_step == 2
    assert "in the part for Blue" in report.failure.detail


def test_d_23_other_bytes_for_the_same_facts_pass():
    game = SignedGame(names=GUESTS).start().play()
    links, bodies = list(game.links), list(game.links[3].bodies)
    bodies[1] = bodies[1][18:] + bodies[1][:18]  # the salt goes last
    links[3] = links[3]._replace(bodies=bodies)
    assert verify(chained_again(game, links)).ok


def test_d_19_a_position_slipped_into_step_0_fails():
    game = SignedGame(names=GUESTS, position=[("points", 0, 5)]).start().play()
    assert failure(game.record()) == ("rules", 0)


def test_malformed_bytes_in_any_part_of_any_step_is_named():
    game = SignedGame(names=GUESTS).start().play(2)
    for number, link in enumerate(game.links):
        for place in range(len(link.bodies)):
            for malformed in (b"\xff", b"\x12\x00", b"\x1a\x00", b"\x22\x00"):
                links, bodies = list(game.links), list(link.bodies)
                bodies[place] = malformed
                links[number] = link._replace(bodies=bodies)
                assert verify(chained_again(game, links)).first_bad_step == number


def test_d_22_another_legal_move_for_a_keyed_seat_fails():
    game = SignedGame().start()
    first, second = game.referee.prompt(0).moves[:2]
    command = record_pb2.Command.FromString(game.command(0, first, game.referee.prompt(0).id))
    command.action.CopyFrom(game.chain.codec.codec.pack(second))
    step = game.add(game.referee.act(0, second), command.SerializeToString())
    assert failure(game.play().record()) == ("signatures", step)


def test_d_22_an_unsigned_move_of_a_keyed_seat_fails_also_when_redacted():
    game = SignedGame().start()
    step = game.add(game.referee.act(0, game.referee.default(0)))
    assert failure(game.record()) == failure(game.record(0)) == ("signatures", step)


def test_d_22_a_signed_command_used_twice_fails():
    game = SignedGame().start()
    command = game.command(0, HandToBot(0, "random"))
    game.add(game.referee.act(0, HandToBot(0, "random")), command)
    game.act(0, HandToBot(0))
    step = game.add(game.referee.act(0, HandToBot(0, "random")), command)
    assert failure(game.record()) == ("signatures", step)


def test_d_22_a_change_before_a_signed_step_fails_at_that_step():
    game = SignedGame().start().play()
    assert failure(with_header(game, 8, time_ms=1)) == ("signatures", 9)


@pytest.mark.parametrize("by", ["BOT", "CLOCK", "RESIGNED", "HOST", "ARBITER"])
def test_d_22_a_seats_move_cannot_be_passed_off_as_someone_elses(by):
    game = SignedGame().start()
    step = game.act(0, game.referee.default(0))
    assert failure(with_header(game, step, by=f"ACTOR_{by}")) == ("signatures", step)


def test_bots_and_clocks_that_a_seat_or_the_options_allow_pass():
    game = SignedGame(options={"deadline": "30"}).start()
    game.act(0, HandToBot(0, "random"))
    game.act(1, Resign())
    while not game.table.over:
        for seat, by in enumerate([By.BOT, By.RESIGNED, By.CLOCK]):
            game.act(seat, game.referee.default(seat), by)
    assert "rules" in verify(game.record()).checked
    assert verify(game.record()).ok
    assert verify(game.record(SPECTATOR)).ok


@pytest.mark.parametrize("impostor", ["Mallory", "guest"])
def test_d_24_a_history_rewritten_under_other_keys_fails_on_a_trusted_seat_key(impostor):
    real, rewritten = SignedGame().start().play(), SignedGame(names=(impostor, "Bo", "guest"))
    record = rewritten.start().play().record()
    assert verify(record).ok
    assert verify(real.record(), keys=[ANN]).ok
    server = TrustedKeys(frozenset([public(SERVER_KEY)]))
    assert failure(record, keys=[server, ANN])[0] == "keys"
    assert failure(record, keys=[ANN._replace(role="0")]) == ("keys", 1)


def test_d_20_a_history_rewritten_with_legal_moves_fails_on_a_receipt():
    real = SignedGame(names=GUESTS).start()
    rewritten = SignedGame(names=GUESTS).start()
    rewritten.links, rewritten.chain.head = list(real.links), real.chain.head
    step = real.act(0, real.referee.prompt(0).moves[0])
    rewritten.act(0, rewritten.referee.prompt(0).moves[1])
    record, receipts = rewritten.play().record(), [real.receipt(n) for n in (step, step - 1)]
    assert verify(record).ok
    found = verify(record, receipts=receipts).failure
    assert (found.check, found.step) == ("receipts", step)
    assert found.detail.startswith(f"History was rewritten at step {step}")
