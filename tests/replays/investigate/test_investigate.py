"""Pairs who favour each other are flagged, and tempers, deals and bots are allowed for."""

from random import Random

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.engine.seating import Resign
from kifu_domain.games.rising_sun.moves import Fight, Support, Withdraw
from kifu_domain.kit import By, Refusal
from kifu_domain.kit.common import Player
from kifu_replays.investigate import GameSummary, Query, investigate, summarize
from kifu_replays.investigate.chances import Chance
from kifu_replays.record import Record
from tests.benchmarks import collusion
from tests.domain.games.rising_sun.scenarios import BLUE, GREEN, RED, ClanScenario
from tests.support.command import kifu
from tests.support.recording import chained, record_of


def invented(favour, names="ABCDEFGH", seed=0):
    """Sixteen games in which `favour(player, rival)` is the rate of 20 chances."""
    random, summaries = Random(seed), []
    for number, members in enumerate(collusion.season(random, 16)):
        players = {seat: [(0, Player(names[m], bytes([m]) * 32))] for seat, m in enumerate(members)}
        chances = [
            Chance("moves", "", step, seat, rival, float(random.random() < favour(a, b)), "Spared.")
            for seat, a in enumerate(members)
            for rival, b in enumerate(members)
            for step in range(20)
            if a != b
        ]
        summaries.append(GameSummary(f"game{number}", players, chances, [], ""))
    return summaries


def flagged(found):
    return [list(pair.players) for pair in found.pairs if pair.flagged]


def summary_of(game, query=None):
    steps = chained(game.steps, game.t.rules, len(game.t.seats))
    return summarize(Record("testgame0001", steps), query)


@pytest.mark.parametrize(
    ("favour", "expected"),
    [
        (lambda a, b: 0.9 if (a, b) == (2, 5) else 0.3, [["C", "F"]]),
        (lambda a, b: 0.9 if a == 2 else 0.3, []),  # gentle with everyone
        (lambda a, b: 0.9 if b == 5 else 0.3, []),  # spared by everyone
        (lambda a, b: 0.0 if (a, b) == (2, 5) else 0.3, []),  # a grudge
    ],
)
def test_only_favour_to_one_rival_is_flagged(favour, expected):
    found = [flagged(investigate(invented(favour, seed=seed))) for seed in range(10)]
    assert found.count(expected) >= 9  # chance alone flags a league now and then


def test_two_players_of_one_name_are_told_apart_and_a_members_keys_are_one():
    season = invented(lambda a, b: 0.9 if (a, b) == (0, 1) else 0.3, "AACDEFGH")
    assert flagged(investigate(season)) == [["A (00000000)", "A (01010101)"]]
    one = investigate(season, members={bytes([0]) * 32: "Ann", bytes([1]) * 32: "Ann"})
    assert len(one.pairs) == 21 and not flagged(one)
    assert all("C" in pair.players for pair in investigate(season, "c").pairs)
    with pytest.raises(Refusal, match='No player is called "Zed"'):
        investigate(season, "Zed")


def test_a_helper_in_real_games_is_flagged_with_its_steps():
    pool = collusion.Pool(games.find("rising-sun"), 1)
    found = investigate(pool.league(Random(1), 1, 12))
    assert flagged(found) == [["P0", "P1"]]
    pair = found.pairs[0]
    assert pair.taken > 1.5 * pair.expected and any("Support" in e.text for e in pair.evidence)


@pytest.mark.parametrize(
    ("stance", "by", "deal", "expected"),
    [
        (Support(BLUE), By.SEAT, "", [(1, False)]),
        (Withdraw(), By.SEAT, "", [(0.5, False)]),
        (Fight(), By.SEAT, "", [(0, False)]),
        (Support(BLUE), By.SEAT, "I support blue", [(1, True)]),
        (Support(BLUE), By.BOT, "", []),
    ],
)
def test_a_stance_is_a_chance_unless_a_bot_took_it(stance, by, deal, expected):
    game = ClanScenario(3)
    game.declare()
    game.join(BLUE, GREEN)
    if deal:
        game.deal(RED, deal)
    step = game.act(RED, stance, by=by).number
    chances = [
        c for c in summary_of(game).chances if (c.kind, c.step, c.rival) == ("moves", step, BLUE)
    ]
    assert [(chance.favour, chance.under_deal) for chance in chances] == expected


def test_gifts_and_resignations_are_chances_and_a_price_is_none():
    game = ClanScenario(3)
    game.deal(RED, "I pay green 1; green keeps peace with me")
    game.deal(GREEN, "I pay red 1")
    game.act(RED, deals.Pay(BLUE, 1))
    game.act(RED, Resign())
    game.act(GREEN, Resign())
    game.play_defaults(lambda: False)
    taken = {
        (c.kind, c.seat, c.rival)
        for c in summary_of(game).chances
        if c.favour and c.kind != "moves"
    }
    assert taken == {
        ("gifts", RED, BLUE),
        ("gifts", GREEN, RED),
        ("resignations", RED, BLUE),
        ("resignations", GREEN, BLUE),
    }


@pytest.mark.parametrize("name", ["l5r", "lacrimosa", "res-arcana"])
def test_every_game_has_chances_both_taken_and_not(name):
    chances = summarize(record_of(name, 4, seed=2, bots="smart,random")).chances
    assert {0, 1} <= {chance.favour for chance in chances if chance.kind == "moves"}


def test_talk_and_terms_are_searched_by_words_player_and_verdict():
    game = ClanScenario(3)
    game.act(RED, deals.Say("Let me WIN this one.", (BLUE,)))
    game.act(GREEN, deals.Say("I will win."))
    game.deal(RED, "I pay blue 1")

    def found(**query):
        matches = investigate([summary_of(game, Query(**query))], query.get("player", "")).matches
        return [(len(match.players), match.verdict) for match in matches]

    assert found(words="win") == [(2, ""), (1, "")]
    assert found(words="win let") == [(2, "")]
    assert found(verdict="kept") == [(2, "kept")]
    assert found(player=game.t["$players"][GREEN].name) == [(1, "")]


def test_the_command_says_what_it_could_not_look_at(tmp_path):
    whole, public = tmp_path / "whole.kifu", tmp_path / "public.kifu"
    record_of("rising-sun", 3, bots="treacherous").write(whole)
    record_of("rising-sun", 3, bots="treacherous", viewer=-1).write(public)
    first, second, *_ = kifu("investigate", public).out.splitlines()
    assert "not all could be looked at" in first and "redacted" in second
    report = kifu("investigate", public, whole, "--verdict", "broken", "--json").json
    assert (report["games"], report["skipped"], len(report["pairs"])) == (1, [], 3)
    assert {"players", "flagged", "evidence"} <= set(report["pairs"][0])
    assert {match["verdict"] for match in report["matches"]} == {"broken"}
    assert "a lead, and not proof" in kifu("investigate", whole).out
    assert kifu("investigate", whole, "--verdict", "naughty").code == 2
