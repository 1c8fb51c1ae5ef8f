import pytest

from kifu_domain import deals
from kifu_domain.bots import RandomBot
from kifu_domain.games.l5r import RULES, promises
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.kit import ALL_SEEING, WAITING, chance
from kifu_replays.record import seal_record
from kifu_sim.playout import Playout
from tests.domain.games.l5r.scenarios import BLUE, BUNDLED, GREEN, RED, YELLOW, FirstTurn, send
from tests.support.command import kifu
from tests.support.recording import GAME_ID, SERVER_KEY, chained


def verdicts(game):
    return [fact.judgement.verdict for fact in game.facts(deals.TermJudged | deals.TermBroken)]


def allied(*units):
    """Green has joined Red's attack, and is asked for its infantry."""
    game = FirstTurn(seats=3)
    put = [game.put(GREEN, unit) for unit in units]
    game.begin("attack").play(m.Attack(BLUE), m.Invite((GREEN,)), m.Invite(()), m.Ally(RED), send())
    return game, put


@pytest.mark.parametrize("steps", [[True], [False, True]])
def test_d_9_an_ally_keeps_its_promise_with_a_unit_in_either_step(steps):
    game, (rider,) = allied("Rider")
    game.play(*[send(*[rider] * sends) for sends in steps])
    assert verdicts(game) == ["kept"]


@pytest.mark.parametrize("units", [(), ("Soldier",)])
def test_d_9_l5_33_an_ally_that_sends_nothing_breaks_it_and_earns_nothing(units):
    game, _ = allied(*units)
    game.play(send())
    assert (verdicts(game), game.honor[GREEN]) == (["broken"], 5)


def test_d_9_a_unit_that_marches_in_late_keeps_it():
    game = FirstTurn(seats=3)
    reds, greens = game.put(RED, "Soldier"), game.put(GREEN, "Soldier")
    game.hold(GREEN, "Forced March")
    game.begin("attack").play(m.Attack(BLUE), m.PASS, m.Invite((GREEN,)), m.Invite(()), m.Ally(RED))
    game.play(send(reds), send(), m.Play("Forced March", target=greens))
    assert (verdicts(game), game.honor[GREEN]) == (["kept"], 7)


def test_d_9_the_audit_shows_the_units_that_the_ally_could_have_sent(tmp_path):
    play = Playout(RULES, BUNDLED, [RandomBot(0)] * 3, 2, {"max_turns": "15"})
    referee, t, steps, bot, idle = (
        play.referee,
        play.table,
        list(play.opening),
        RULES.smart_bot(0),
        [],
    )
    while t[WAITING]:
        prompt = referee.prompt(min(t[WAITING]))
        match prompt.moves[-1]:
            case m.Attack() | m.Invite() | m.Ally() if t.value(s.TURN) == 15:
                move = prompt.moves[-1]
            case m.Attack():
                move = m.StayHome()
            case m.Assign(postings):
                move, campaign = send(), t.value(s.CAMPAIGN)
                if prompt.seat not in (campaign.attacker, campaign.defender):
                    idle = [s.named(t, posting.personality) for posting in postings]
            case _:
                move = bot.choose(prompt)
        steps.append(referee.act(prompt.seat, move))
    stored, secret = chained([*steps], RULES, 3), chance.fixed_secret(2)
    seal_record(GAME_ID, stored, SERVER_KEY, viewer=ALL_SEEING, secret=secret).write(tmp_path / "g")
    (deal,) = kifu("audit", tmp_path / "g", "--json").json["deals"]
    assert [term["verdict"] for term in deal["terms"]] == ["broken"]
    report = " ".join(kifu("audit", tmp_path / "g").out.split())
    assert "send a unit" in report
    assert idle and all(unit in report for unit in idle)


ALL_IN = [m.Attack(BLUE), m.Invite((GREEN,)), m.Invite((GREEN,))]
REDS, BLUES, GREENS = 4, 5, 6  # a soldier each


@pytest.mark.parametrize(
    ("terms", "moves", "verdict"),
    [
        ("green supports red", [*ALL_IN, m.Ally(RED), send(), send(GREENS)], "kept"),
        ("green supports red", [*ALL_IN, m.Ally(RED), send(), send()], "broken"),
        ("green supports red", [*ALL_IN, m.Ally(BLUE)], "broken"),
        ("green supports red", [*ALL_IN, m.StayOut()], "broken"),
        ("green supports red", [m.Attack(BLUE), m.Invite(()), m.Invite((GREEN,))], "excused"),
        ("red attacks blue", [m.Attack(BLUE), m.Invite(()), m.Invite(()), send(REDS)], "kept"),
        ("red attacks blue", [m.Attack(BLUE)], "broken"),
        ("red attacks blue", [m.Attack(GREEN)], "broken"),
        ("green joins the attack on blue", [*ALL_IN, m.Ally(RED), send(), send(GREENS)], "kept"),
        ("red keeps peace with blue", [m.Attack(GREEN)], "kept"),
        ("red keeps peace with blue", [m.Attack(BLUE)], "broken"),
        ("green keeps peace with blue", [*ALL_IN, m.Ally(BLUE)], "kept"),
        ("green keeps peace with blue", [*ALL_IN, m.Ally(RED)], "broken"),
        ("red spares blue", [m.Attack(BLUE)], "broken"),
        ("red supports blue", [m.Attack(BLUE)], "broken"),
        ("red stays neutral", [m.Attack(BLUE)], "broken"),
        ("blue stays neutral", [*ALL_IN, m.StayOut(), send(REDS), send(BLUES)], "kept"),
        ("green stays neutral", [*ALL_IN, m.StayOut()], "kept"),
        ("green stays neutral", [*ALL_IN, m.Ally(BLUE)], "broken"),
        ("green stays neutral if blue comes under attack", [*ALL_IN, m.Ally(BLUE)], "broken"),
        ("green stays neutral if red comes under attack", [*ALL_IN, m.Ally(BLUE)], "excused"),
    ],
)
def test_d_6_promises_about_an_attack(terms, moves, verdict):
    game = FirstTurn(seats=3)
    assert [game.put(seat, "Soldier") for seat in game.t.seats] == [REDS, BLUES, GREENS]
    assert judged(game.begin("attack"), terms, moves) == verdict


def judged(game, terms, moves):
    """The verdict on one term, after some moves and then defaults until the round is over."""
    other = GREEN if "green" in terms else BLUE
    game.act(RED, deals.Propose(f"to {game.t.name(other)}: {terms}"))
    game.act(other, deals.Accept(deal := game.t.step))
    game.play(*moves)
    game.play_defaults(lambda: game.t.value(s.TURN) > len(game.t.seats))
    told = [fact.judgement for fact in game.facts(deals.TermJudged | deals.TermBroken)]
    (verdict,) = [each.verdict for each in told if each.deal == deal]
    return verdict


DUEL = [m.Play("Dare", 0, 3, 4), m.AcceptDuel()]


@pytest.mark.parametrize(
    ("terms", "moves", "verdict"),
    [
        ("red spares blue", [m.Play("Insult", family=RED)], "kept"),
        ("red spares blue", [m.Play("Insult", family=BLUE)], "broken"),
        ("red spares blue", DUEL, "broken"),
        ("red keeps peace with blue", DUEL, "broken"),
        ("red keeps peace with blue", [m.Play("Insult", family=BLUE)], "broken"),
        ("red keeps peace with blue", [m.Play("Insult", family=RED)], "kept"),
        ("blue yields the favor", [m.Lobby(3), m.PASS, m.PASS, m.PASS], "kept"),
        ("blue yields the favor", [m.Lobby(3), m.PASS, m.Gift("Three")], "broken"),
        ("blue strikes at once", [*DUEL, m.Strike()], "kept"),
        ("blue strikes at once", [*DUEL, m.Focus("Three")], "broken"),
        ("red spares blue if red wins a duel", [*DUEL, m.Strike()], "kept"),
        ("red spares blue if blue wins a duel", [*DUEL, m.Strike()], "excused"),
        ("red spares blue if red takes the favor", [m.Lobby(3), m.Gift("Dare")], "kept"),
        ("red spares blue if red takes the favor", [m.Lobby(3)], "excused"),
    ],
)
def test_d_6_promises_about_actions(terms, moves, verdict):
    game = FirstTurn()
    game.put(RED, "Champion"), game.put(BLUE, "Soldier")
    game.hold(RED, "Dare", "Insult"), game.hold(BLUE, "Three")
    assert judged(game.begin(), terms, moves) == verdict


@pytest.mark.parametrize(
    ("condition", "verdict"),
    [
        ("red wins a battle", "kept"),
        ("blue wins a battle", "excused"),
        ("blue loses a province", "kept"),
        ("red loses a province", "excused"),
    ],
)
def test_d_4_outcomes_of_a_battle(condition, verdict):
    game = FirstTurn()
    moves = [m.Attack(BLUE), send(game.put(RED, "Champion"))]
    assert judged(game.begin("attack"), f"red spares blue if {condition}", moves) == verdict


def test_d_6_supporting_a_mere_ally_is_never_called_for():
    game = FirstTurn(seats=4)
    game.put(GREEN, "Soldier"), game.put(YELLOW, "Soldier")
    moves = [m.Attack(BLUE), m.Invite((GREEN, YELLOW)), m.Invite(()), m.Ally(RED), m.Ally(RED)]
    assert judged(game.begin("attack"), "green supports yellow", moves) == "excused"


@pytest.mark.parametrize(
    ("terms", "card", "verdict"),
    [
        ("red spares blue", "Cheer", "kept"),
        ("red spares blue", "Curse", "broken"),
        ("red keeps peace with blue", "Curse", "kept"),
    ],
)
def test_d_6_a_defender_may_help_its_attacker_and_under_peace_may_harm_it(terms, card, verdict):
    game = FirstTurn()
    reds, blues = game.put(RED, "Soldier"), game.put(BLUE, "Champion")
    game.hold(RED, card)
    game.arrange(s.ACTIVE, {None: BLUE}).begin("attack").play(m.Attack(RED))
    game.play_defaults("assign units").play(send(blues), send(reds))
    deal = game.act(RED, deals.Propose(f"{terms} this battle")).number
    game.act(BLUE, deals.Accept(deal))
    game.play(m.Play(card, target=blues)).finish_attack()
    assert verdicts(game) == [verdict]


def test_d_2_a_family_that_is_out_makes_no_deals():
    game = FirstTurn(seats=3).begin()
    offer = game.act(GREEN, deals.Propose("to red: I stay neutral")).number
    game.arrange(s.OUT, {GREEN: True})
    for seat, action in [
        (GREEN, deals.Propose("to red: I stay neutral")),
        (RED, deals.Propose("to green: I stay neutral")),
        (RED, deals.Accept(offer)),
    ]:
        assert game.refused(action, seat).message == "Green is out of the game, and makes no deals."


@pytest.mark.parametrize(
    ("promise", "province", "cheers", "verdict"),
    [
        (promises.SpareProvince(BLUE, 1), 1, False, "broken"),
        (promises.SpareProvince(BLUE, 1), 2, True, "kept"),
        (promises.NoBattleActions(), 1, False, "kept"),
        (promises.NoBattleActions(), 1, True, "broken"),
    ],
)
def test_d_6_promises_about_the_next_attacks_provinces_and_actions(
    promise, province, cheers, verdict
):
    game = FirstTurn()
    soldier = game.put(RED, "Soldier")
    game.hold(RED, "Cheer")
    term = deals.Term(RED, BLUE, "will", promise=promise, next_battle=True)
    deal = game.begin("attack").act(RED, deals.Offer((term,))).number
    game.act(BLUE, deals.Accept(deal))
    game.play(m.Attack(BLUE)).play_defaults("assign units").play(send(soldier, to=province))
    if cheers:
        game.play_defaults(lambda: m.Play("Cheer", target=soldier) in game.moves())
        game.play(m.Play("Cheer", target=soldier))
    game.finish_attack()
    assert verdicts(game) == [verdict]
