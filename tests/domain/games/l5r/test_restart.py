"""All that a game waits for is in its stored steps, however deep the nesting."""

import pytest

from kifu_domain.bots import RandomBot
from kifu_domain.engine.referee import Referee
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.content.schema import StrongholdRow
from kifu_domain.kit import ALL_SEEING, WAITING, chance
from kifu_replays.codec import Codec
from kifu_replays.replay import Replay
from kifu_replays.verify import verify
from kifu_sim.playout import Playout
from tests.domain.games.l5r.scenarios import BUNDLED, deck_of, with_rows
from tests.support.recording import GAME_ID, chained
from tests.support.serving import client_of, running

SEED = 3
FIGHTER = v.Pick("own", place="battle")
CHALLENGE = ab.Battle((fx.Challenge(),), v.Pick("enemy", place="battle"), FIGHTER)
STEAL = ab.Limited((fx.TakeControl(until="game"),), v.Pick("enemy"))
RUIN = ab.Limited((fx.LoseHonor(20), fx.LoseHonor(20)), v.Pick("enemy", "family"))
PACK = with_rows(
    BUNDLED,
    strongholds=[
        StrongholdRow("Dojo", "crab", 5, 20, 5, (CHALLENGE, ab.Override("returns_bowed", 0))),
        StrongholdRow("Den", "crab", 5, 20, 5, (STEAL, RUIN)),
    ],
)


def owners_robbed(t):
    return {t[s.OWNED_BY][p] for p, seat in t[s.CONTROLLER].items() if t[s.OWNED_BY][p] != seat}


def duelling(t, moves):
    """Buy a personality in your first turn, then attack, challenge and focus."""
    wanted = m.Recruit if t.value(s.TURN) <= 2 else m.Attack | m.Assign | m.AcceptDuel | m.Focus
    eager = [move for move in moves if isinstance(move, wanted) or _is_strongholds(t, move, 0)]
    if t.value(s.TURN) <= 2:
        eager = [move for move in eager if s.printed(t, move.card).kind == "personality"]
    return eager[-1] if eager and t.size(s.FOCUSED, t.value(s.ACTIVE)) < 1 else moves[0]


def robbing(t, moves):
    """Take a personality, and then ruin its owner."""
    ruin = [x for x in moves if _is_strongholds(t, x, 1) and x.family in owners_robbed(t)]
    steal = [move for move in moves if _is_strongholds(t, move, 0)]
    return (ruin or steal or [move for move in moves if isinstance(move, m.Recruit)] or moves)[0]


def _is_strongholds(t, move, ability):
    return isinstance(move, m.Use) and move.piece <= len(t.seats) and move.ability == ability


def in_a_reaction_in_a_duel_in_a_battle(t):
    return t.value(s.PENDING) and t.value(s.DUEL) and t.value(s.BATTLEFIELD)


def about_to_be_out_with_cards_abroad(t):
    return any(t[s.HONOR][seat] < 0 for seat in owners_robbed(t)) and t.value(s.PENDING)


def out_with_cards_abroad(t):
    return any(t[s.OUT].values())


CASES = [
    ("Dojo", 2, duelling, in_a_reaction_in_a_duel_in_a_battle),
    ("Den", 3, robbing, about_to_be_out_with_cards_abroad),
    ("Den", 3, robbing, out_with_cards_abroad),
]


def played_until(stronghold, seats, choose, reached):
    brought = [deck_of(stronghold)] * seats
    play = Playout(RULES, PACK, [RandomBot(0)] * seats, SEED, {"max_turns": "9"}, brought)
    referee, t, steps = play.referee, play.table, list(play.opening)
    while not reached(t):
        (seat,) = t[WAITING]
        steps.append(referee.act(seat, choose(t, referee.prompt(seat).moves)))
    return referee, steps


def finish(referee):
    bot, steps = RULES.smart_bot(1), []
    while waiting := referee.table[WAITING]:
        steps.append(referee.act(min(waiting), bot.choose(referee.prompt(min(waiting)))))
    return steps


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[-1].__name__)
def test_a_fold_of_the_stored_steps_goes_on_at_the_same_prompt(case):
    live, steps = played_until(*case)
    table = Replay(GAME_ID, chained(steps, RULES, case[1]), ALL_SEEING).table
    restarted = Referee(table, chance.fixed_secret(SEED))
    (seat,) = live.table[WAITING]
    before, after = live.prompt(seat), restarted.prompt(seat)
    assert (after.id, after.text, after.moves) == (before.id, before.text, before.moves)
    assert after.view == before.view
    assert finish(restarted) == finish(live)


@pytest.mark.parametrize("case", CASES[:2], ids=lambda case: case[-1].__name__)
def test_a_restarted_server_goes_on_at_the_same_prompt(case, tmp_path):
    live, steps = played_until(*case)
    codec, seats, (asked,) = Codec.of(RULES), case[1], live.table[WAITING]

    def send(players, some):
        for step in some:
            players[step.seat].act(codec.message(step.action), step.prompt_id)

    with running(tmp_path / "games.db") as server, client_of(server) as client:
        content, options = codec.values.encode(PACK), {"max_turns": "9"}
        made = client.create_table("l5r", seats, seed=SEED, content=content, options=options)
        deck = RULES.write_list(live.table.content, deck_of(case[0]))
        players = [client.join(each, "Lord", bring=deck, guest=True) for each in made.invitations]
        send(players, steps[seats + 1 :])
        before, tickets = players[asked].view(), [player.ticket for player in players]
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        players = [client.seat(ticket) for ticket in tickets]
        after = players[asked].view()
        assert (after.prompt, after.board) == (before.prompt, before.board)
        assert after.prompt.choices
        send(players, finish(live)[:25])
        assert verify(players[0].export()).ok
