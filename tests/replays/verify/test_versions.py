"""A record cannot get out of the rules by its version, nor out of a signature by a weak key."""

import pytest

import bluff
from kifu import proofs
from kifu.v1 import record_pb2
from kifu_domain import deals
from kifu_domain.engine.referee import Referee
from kifu_domain.engine.seating import Join, UpgradeRules
from kifu_domain.kit import ALL_SEEING, SPECTATOR, By, replace
from kifu_replays.audit import audit
from kifu_replays.record import Chain
from kifu_replays.replay import Replay
from kifu_replays.standings import tally, why_left_out
from kifu_replays.verify import TrustedKeys, verify
from kifu_replays.verify.text import details, headline
from tests.support.command import kifu
from tests.support.signed import SignedGame

IDENTITY = (1).to_bytes(32, "little")
FIELD = 2**255 - 19


def under(name="rising-sun", **versions):
    """A game whose step 0 names these versions of the rules."""
    game = SignedGame(name)
    game.referee, first = Referee.create(
        game.rules, replace(game.table.setup, **versions), game.secret
    )
    game.table, game.links = game.referee.table, []
    game.chain = Chain.start(game.game_id, game.rules, 3)
    game.add(first)
    return game.start()


@pytest.mark.parametrize("viewer", [ALL_SEEING, SPECTATOR])
@pytest.mark.parametrize("versions", [{"version": 0}, {"shared_version": 0}])
def test_d_23_a_version_below_the_first_fails(versions, viewer):
    assert verify(under(**versions).record(viewer)).first_bad_step == 0


@pytest.mark.parametrize("viewer", [ALL_SEEING, SPECTATOR])
@pytest.mark.parametrize("version", [1, 50])
def test_d_23_a_bundled_game_never_upgrades(version, viewer):
    game = under(version=version)
    step = game.act(-1, UpgradeRules(version + 1), By.HOST)
    assert verify(game.record(viewer)).first_bad_step == step


@pytest.mark.parametrize("versions", [{"version": 50}, {"shared_version": 50}])
def test_d_23_rules_that_were_not_played_are_skipped_in_every_output(versions, tmp_path):
    record = under(**versions).play().record()
    report = verify(record)
    assert (report.ok, "rules" in report.checked) == (True, False)
    assert headline(report, "game").endswith("skipped the rules.")
    assert {each["extent"] for each in report.as_json()["servers_word"]} == {"unplayed"}
    assert "the server's word" in audit(record).proof
    record.write(tmp_path / "game")
    ran = kifu("standings", tmp_path / "game", "--json")
    assert ran.json["players"] == []
    assert "not every step was played again" in ran.err
    assert len(ran.json["left_out"]) == 1


def test_d_23_talk_is_held_to_its_command_even_under_unknown_rules():
    game = under(version=50)
    step = game.add(game.referee.act(0, deals.Say("Yes.")), game.command(0, deals.Say("No.")))
    assert verify(game.record()).first_bad_step == step


def test_d_23_standings_leave_out_an_upgraded_game_and_a_redacted_one(monkeypatch):
    game = SignedGame().start().play(2)
    monkeypatch.setattr(bluff.RULES, "version", 2)
    game.act(-1, UpgradeRules(2), By.HOST)
    for record in (game.play().record(), SignedGame().start().play().record(0)):
        assert "not every step" in why_left_out(Replay.open(record), verify(record))


def weak_keys():
    """The encodings of the points of small order, worked out from the curve, and those past it."""
    d = -121665 * pow(121666, -1, FIELD) % FIELD

    def roots(square):
        root = pow(square, (FIELD + 3) // 8, FIELD)
        both = (root, root * pow(2, (FIELD - 1) // 4, FIELD) % FIELD)
        return [y for r in both if r * r % FIELD == square % FIELD for y in (r, FIELD - r)]

    # Doubling a point of order 8 gives y = 0, so that d·y⁴ + 2y² - 1 = 0.
    order_8 = [y for root in roots(1 + d) for y in roots((root - 1) * pow(d, -1, FIELD) % FIELD)]
    assert len(order_8) == 2
    ys = [0, 1, FIELD - 1, *order_8, *range(FIELD, 2**255)]
    return [(y | sign << 255).to_bytes(32, "little") for y in ys for sign in (0, 1)]


def test_d_22_nothing_is_signed_by_a_weak_key():
    assert all(map(proofs.is_weak_key, weak_keys()))
    assert not any(proofs.is_weak_key(proofs.public_key(bytes([n]) * 32)) for n in range(50))
    assert not proofs.signed_by(IDENTITY, IDENTITY + bytes(32), b"anything")


def with_weak_key(version):
    game = SignedGame(names=("guest 1", "guest 2"), version=version)
    action = Join("Mallory", IDENTITY)
    command = record_pb2.Command(
        action=game.chain.codec.codec.pack(action),
        idempotency_key="join",
        signature={"seen_head": game.chain.head, "value": IDENTITY + bytes(32)},
    )
    game.add(game.referee.act(0, action), command.SerializeToString())
    game.act(1, Join("guest 2"))
    return game.play().record()


def test_d_22_a_weak_key_fails_a_record_and_in_version_1_proves_nothing():
    assert verify(with_weak_key(2)).first_bad_step == 1
    old = with_weak_key(1)
    report = verify(old)
    assert "rules" in report.checked
    assert set(report.backings) == {"vouched"}
    assert "a weak key" in "\n".join(details(report))
    assert not verify(old, keys=[TrustedKeys(frozenset([IDENTITY]))]).ok
    assert tally(old) == []
