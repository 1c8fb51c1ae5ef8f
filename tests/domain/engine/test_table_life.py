"""Leaving, agreeing, taking over and being sanctioned, in the domain alone."""

import pytest

from kifu_catalog import games
from kifu_domain.deals import Say
from kifu_domain.engine import arbiter, before_play, hearing, holders, sanctions, takeover, voting
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.result_text import result_sentence
from kifu_domain.engine.seating import HandToBot, Join, Resign, ShowShare
from kifu_domain.games.l5r import state as l5r
from kifu_domain.games.rising_sun import state as rising_sun
from kifu_domain.games.rising_sun.play.setup import ClanChoice
from kifu_domain.kit import PHASE, RESULT, By, Refusal, chance
from kifu_domain.kit.common import ARBITER, BOTS, PAUSED, PLAYERS, Player
from kifu_domain.kit.secrecy import arbiters_part, facts_of, split
from kifu_sim.testing import Scenario
from tests.domain.deals.scenarios import DealScenario

JUDGE = Player("Judge", b"j" * 32)
DRAW, PAUSE, RESUME = map(voting.Vote, ("draw", "pause", "resume"))


def key(seat):
    return bytes([seat + 1]) * 32


class KeyedTable(DealScenario):
    """A full table of players with keys, which waits for their shares."""

    def __init__(self, game="rising-sun", seats=3, arbiter_key=JUDGE.key, version=None):
        rules, secret = games.find(game), chance.fixed_secret(1)
        setup = new_setup(rules, seats, games.content_of(rules), secret, version=version)
        self.referee, first = Referee.create(rules, setup, secret)
        self.t, self.steps = self.referee.table, [first]
        if arbiter_key is not None:
            self.rule(arbiter.JoinAsArbiter(JUDGE.name, arbiter_key))
        for seat in self.t.seats:
            clan = ClanChoice(rising_sun.CLANS[seat]) if game == "rising-sun" else None
            self.act(seat, Join(f"P{seat}", key(seat), chance.commitment(key(seat)), clan))

    def start(self):
        for seat in self.t.seats:
            self.act(seat, ShowShare(key(seat)))
        return self

    def refused_to_arbiter(self, action):
        return self.refused(action, -1, By.ARBITER).message

    def invite(self, seat, *, takeover_=True):
        self.rule(takeover.InviteToSeat(seat, b"i" * 32, takeover_))
        return self


def newcomer(name="Sub", its_key=b"s" * 32):
    return takeover.TakeOver(name, its_key, b"")


def test_d_25_leaving_frees_the_seat_and_its_clan():
    game = KeyedTable()
    game.act(1, before_play.Leave())
    assert (game.t.value(PHASE), game.waiting, 1 in game[PLAYERS]) == ("joining", [], False)
    game.act(0, before_play.ChangeBring(ClanChoice(rising_sun.CLANS[1])))
    game.act(1, Join("P1", key(1), chance.commitment(key(1)), ClanChoice(rising_sun.CLANS[0])))
    game.start()
    assert [game[rising_sun.CLAN][seat] for seat in (1, 0)] == [*rising_sun.CLANS[:2]]


def test_d_25_a_refused_change_keeps_what_was_brought():
    game = KeyedTable()
    taken = before_play.ChangeBring(ClanChoice(rising_sun.CLANS[1]))
    assert "is taken" in game.refused(taken, 0).message


def test_d_25_a_removed_key_stays_out():
    game = KeyedTable()
    assert "not for a seat" in game.refused(before_play.RemovePlayer(1), 0).message
    game.act(-1, before_play.RemovePlayer(1), by=By.HOST)
    assert "was removed" in game.refused(Join("Other name", key(1)), 1).message


@pytest.mark.parametrize("shown", [0, 2])
@pytest.mark.parametrize(
    ("by", "action"), [(By.HOST, before_play.CancelTable), (By.ARBITER, arbiter.Abort)]
)
def test_d_25_a_cancellation_says_how_many_shares_were_shown(shown, by, action):
    game = KeyedTable()
    for seat in range(shown):
        game.act(seat, ShowShare(key(seat)))
    game.act(-1, action("Late."), by=by)
    assert game.t.over
    assert game.facts(before_play.TableCancelled) == [
        before_play.TableCancelled("Late.", shown, by is By.ARBITER)
    ]


def test_d_25_after_a_share_the_table_is_fixed_and_once_started_it_cannot_be_cancelled():
    game = KeyedTable()
    game.act(0, ShowShare(key(0)))
    for action, seat, by in (
        (before_play.Leave(), 1, By.SEAT),
        (before_play.ChangeBring(), 1, By.SEAT),
        (before_play.RemovePlayer(1), -1, By.HOST),
    ):
        assert "only start or be cancelled" in game.refused(action, seat, by).message
    assert (
        "has started"
        in KeyedTable().start().refused(before_play.CancelTable(), -1, By.HOST).message
    )


@pytest.mark.parametrize("name", ["rising-sun", "l5r", "res-arcana", "lacrimosa"])
def test_d_26_the_last_seat_that_can_win_wins_at_once(name):
    game = Scenario(name, 3)
    game.act(0, Resign())
    assert not game.t.over
    game.act(2, Resign())
    assert (game.t.value(RESULT).winners, game.waiting) == ((1,), [])
    assert game.view(1)


def test_d_26_an_eliminated_seat_is_no_rival():
    game = Scenario("l5r", 3).arrange(l5r.OUT, {1: True})
    game.act(0, Resign())
    assert game.t.value(RESULT).winners == (2,)


def test_d_26_resigning_excuses_the_others_terms_but_not_ones_own():
    game = KeyedTable(seats=2).start()
    other = game.t.name(1).lower()
    deal = game.deal(0, f"I keep the peace with {other}; {other} keeps the peace with me")
    game.act(1, Resign())
    assert game.verdicts(deal) == ["excused ended_early", "kept scope_ended"]


def test_version_1_plays_on_after_a_resignation_and_has_none_of_the_new_actions():
    game = KeyedTable(seats=2, version=1)
    assert "older rules" in game.refused(before_play.Leave(), 0).message
    game.start().act(0, Resign())
    assert not game.t.over
    for action in (DRAW, takeover.InviteToSeat(1, key(9)), hearing.TellArbiter("Hm.")):
        assert "older rules" in game.refused(action, 1).message
    assert "older rules" in game.refused_to_arbiter(sanctions.Eject(1, "Rude."))


def test_d_27_a_draw_needs_every_seat_that_can_win():
    game = KeyedTable().start()
    game.act(0, DRAW)
    assert "already agreed" in game.refused(DRAW, 0).message
    game.act(1, DRAW)
    assert not game.t.over
    game.act(2, Resign())
    assert game.t.value(RESULT).winners == ()
    assert "drawn by agreement" in result_sentence(game.t)


@pytest.mark.parametrize("how", ["vote", "move"])
def test_d_27_one_refusal_ends_a_motion(how):
    game = KeyedTable().start()
    game.act(0, DRAW, game.moves(0)[0])
    assert game[voting.POLLS]["draw"].agreed == (0,)
    game.act(1, voting.Vote("draw", decline=True) if how == "vote" else game.moves(1)[0])
    game.act(1, DRAW)
    game.act(2, DRAW)
    assert voting.awaited(game.t, "draw") == (0,) and not game.t.over


def test_d_27_the_seats_end_their_own_pause_but_not_the_arbiters():
    game = KeyedTable(seats=2).start()
    for motion in (PAUSE, RESUME, PAUSE):
        game.act(0, motion)
        assert game.t.value(PAUSED) == (motion is RESUME)
        game.act(1, motion)
        assert game.t.value(PAUSED) == (motion is PAUSE)
    assert "by agreement" in game.refused(game.moves(0)[0], 0).message
    game.rule(arbiter.Pause())
    assert "Only the arbiter" in game.refused(RESUME, 0).message
    game.act(0, DRAW)
    game.act(1, DRAW)
    assert game.t.over and not game.t.value(PAUSED)


def test_d_27_a_late_arbiter_needs_all_seats_for_the_same_key_even_after_the_end():
    game, join = KeyedTable(seats=2, arbiter_key=None).start(), arbiter.JoinAsArbiter
    game.act(0, Resign())
    for seat, nominee in ((0, Player("Judge", key(9))), (1, JUDGE)):
        game.act(seat, voting.Vote("arbiter", nominee=nominee))
        assert "consent of all" in game.refused_to_arbiter(join(nominee.name, nominee.key))
    game.act(0, voting.Vote("arbiter", nominee=JUDGE))
    assert "consent of all" in game.refused_to_arbiter(join("Judge", key(9)))
    game.rule(join(JUDGE.name, JUDGE.key))
    assert game.t.value(ARBITER) == JUDGE


def test_d_28_an_invitation_is_used_once_and_for_what_it_was_made():
    game = KeyedTable().start()
    assert "used or withdrawn" in game.refused(newcomer(), 0).message
    game.invite(0, takeover_=False)
    assert "used or withdrawn" in game.refused(newcomer(), 0).message
    game.act(0, takeover.AddKey(key(7), b""))
    assert holders.keys_of(game.t, 0) == (key(0), key(7))
    assert "used or withdrawn" in game.refused(takeover.AddKey(key(8), b""), 0).message
    game.invite(0).act(0, newcomer())
    assert holders.keys_of(game.t, 0) == (b"s" * 32,)


def test_d_28_nobody_takes_over_who_held_another_seat_or_is_the_arbiter():
    game = KeyedTable().start()
    game.invite(0, takeover_=False).act(0, takeover.AddKey(key(7), b""))
    game.invite(0).act(0, newcomer())
    game.rule(arbiter.Unseal())
    game.invite(1)
    for its_key in (key(0), key(7), key(2), JUDGE.key, b"s" * 32):
        assert game.refused(newcomer("New", its_key), 1).clause in ("D-22", "D-28")
    for name in ("p0", "P2", "judge"):
        assert "another place" in game.refused(newcomer(name, key(9)), 1).message
    game.invite(0).act(0, newcomer("P0", key(0)))  # its own seat is open to it again


def test_d_28_only_a_seats_own_key_or_the_arbiters_invites():
    game = KeyedTable(arbiter_key=b"").start()
    assert "itself alone" in game.refused(takeover.InviteToSeat(1, key(9)), 0).message
    assert "guest has no key" in game.refused_to_arbiter(takeover.InviteToSeat(1, key(9)))


def test_d_29_private_talk_reaches_one_seat_and_the_arbiter_and_whispers_do_not():
    game = KeyedTable().start()
    steps = [game.rule(hearing.AskSeat(1, "Why?")), game.act(1, hearing.TellArbiter("Oops."))]
    for step in steps:
        public, *own, _ = parts = split(step, 3)
        told = [bool(facts_of(public, part)) for part in (None, *own, arbiters_part(parts))]
        assert told == [False, False, True, False, True]
    for step in (game.act(1, Say("Psst.", (0,))), game.act(1, game.moves(1)[0])):
        part = arbiters_part(split(step, 3))
        assert (part.action, part.changes, part.facts) == (None, [], [])


def test_d_29_an_ejected_player_never_comes_back():
    game = KeyedTable().start()
    game.act(1, takeover.InviteToSeat(1, key(9), takeover=True))
    game.rule(sanctions.Eject(1, "Rude.", "smart"))
    assert "used or withdrawn" in game.refused(newcomer(), 1).message
    for action in (HandToBot(1), game.moves(1)[0], takeover.InviteToSeat(1, key(9), True)):
        assert "has ejected" in game.refused(action, 1).message
    assert "no player to go back to" in game.refused_to_arbiter(HandToBot(1))
    assert "was ejected" in game.invite(1).refused(newcomer("New", key(1)), 1).message
    game.act(1, newcomer(), game.moves(1)[0])
    assert not game[BOTS][1]


def test_d_29_a_forfeit_takes_one_win_and_can_be_lifted():
    game = KeyedTable(seats=2).start()
    game.rule(sanctions.Eject(1, "Gone."))
    assert "wins" in result_sentence(game.t) and game.t.value(RESULT).winners == (0,)
    game.rule(sanctions.Penalise(0, "Peeked.", forfeit=True))
    assert result_sentence(game.t).startswith("Nobody wins")
    game.rule(sanctions.Penalise(0, "Did not."))
    assert result_sentence(game.t).startswith(f"{game.t.name(0)} wins")
    assert "none to lift" in game.refused_to_arbiter(sanctions.Penalise(0, "Again."))


def test_a_table_changes_hands_only_so_often():
    game = KeyedTable("l5r", 2)
    with pytest.raises(Refusal, match="at most 100 times"):
        for _ in range(101):
            game.act(0, before_play.Leave(), Join("Ann"))
