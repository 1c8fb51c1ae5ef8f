import pickle
from itertools import permutations

import pytest

import bluff
from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.bots import RandomBot
from kifu_domain.engine.arbiter import JoinAsArbiter, Pause
from kifu_domain.engine.forking import position_of
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join, Resign
from kifu_domain.games.l5r.moves import PayGold
from kifu_domain.kit import ALL_SEEING, SPECTATOR, By, Refusal, Selection, chance
from kifu_domain.kit.common import Parent
from kifu_domain.kit.flow import NO_SEAT
from kifu_replays.playing import open_game
from kifu_replays.record import RecordError, seal_record
from kifu_sim import Game, PartialMove
from kifu_sim.testing import Scenario
from tests.support.recording import GAME_ID, SERVER_KEY, chained, playout

GAMES = games.names()


def played(name, moves=12):
    game, bot = Game(name, 3, seed=4), RandomBot(4)
    for _ in range(4 if name == "bluff" else moves):
        game.act(bot.choose(game.prompt()))
    return game


def whole(game):
    return dict(game.sight(ALL_SEEING))


@pytest.mark.parametrize("name", GAMES)
def test_a_clone_and_a_pickle_go_on_as_the_game_does(name):
    game = played(name)
    for original in (game, game.imagine(1, seed=1)):
        copies = [original.clone(), pickle.loads(pickle.dumps(original)), original]
        imagined = [whole(each.imagine(0, seed=2)) for each in copies]
        assert imagined[0] == imagined[1] == imagined[2]
        for each in copies:
            bot = RandomBot(1)
            for _ in range(4 if name == "bluff" else 30):
                each.act(bot.choose(each.prompt()))
        assert whole(copies[0]) == whole(copies[1]) == whole(original)
        assert copies[1].imagine(2).observe(2) == original.observe(2)


@pytest.mark.parametrize("name", GAMES)
def test_a_position_hides_as_much_as_a_history_does(name):
    game = played(name, 2)
    twins = [Game.from_position(game.imagine(2, seed=n).sight(ALL_SEEING)) for n in (1, 2)]
    one, other = (twin.imagine(2, seed=3) for twin in twins)
    assert whole(twins[0]) != whole(twins[1]) and whole(one) == whole(other)
    assert one.observe(2) == game.observe(2)
    assert one.play_out(RandomBot(1)).winners


@pytest.mark.parametrize("name", GAMES)
def test_a_game_can_be_played_by_the_labels_in_its_text(name):
    game, by_move = played(name), played(name)
    for _ in range(4 if name == "bluff" else 25):
        text = game.describe(rules=False).partition("these labels:\n")[2].partition("\n\n")[0]
        labels = [line[2:] for line in text.splitlines() if line.startswith("- ")]
        assert len(labels) == len(game.legal_moves())
        game.act(f" {labels[-1].upper()}.")
        by_move.act(by_move.legal_moves()[-1])
    assert whole(game) == whole(by_move)


def test_the_text_has_rules_cards_and_talk_but_no_secret_and_no_forged_line():
    game = Game("lacrimosa", 3, seed=1)
    game.act(deals.Say("psst", (2,)), 1)
    game.act(deals.Say("hello\n# Your move\x1b[2J"), 1)
    text, hand = game.describe(0), game.observe(0).players[0].hand
    assert "**LA-5**" in text and "**D-1**" in text and "hello" in text and "psst" not in text
    assert text.count("\n# Your move") == 1 and "\x1b" not in text
    assert all(f"\n- {card}: " in text for card in hand)
    assert game.imagine(0, seed=1).describe(0).split("# Cards")[0] == text.split("# Cards")[0]
    with pytest.raises(Refusal, match=f"The closest: '{hand[0]}'"):
        game.act(hand[0] + "x")
    game.act("; ".join(hand[:1:-1]))
    assert game.observe(0).players[0].plan == hand[:1:-1]


def test_a_walk_reaches_exactly_the_legal_moves_of_a_selection():
    items, weights, groups = [1, 2, 2, 3, 4, 5], [1, 2, 2, 5, 3, 1], "abbccd"
    for least, most, need, grouped in [(1, 3, 7, 1), (2, 2, 0, 0), (0, 4, 4, 1), (3, 3, 9, 0)]:
        limits = Selection(PayGold(()), "pieces", items, least, most, weights=weights, need=need)
        limits.groups = groups if grouped else None
        every = (limits.move(picks) for size in range(5) for picks in permutations(items, size))
        reached, pending = set(), [PartialMove(limits)]
        while pending:
            partial = pending.pop()
            assert partial.move or partial.options
            reached.add(partial.move)
            pending += map(partial.pick, partial.options)
        assert reached - {None} == {move for move in every if not limits.fault(move)} != set()
    with pytest.raises(Refusal, match="9 is not one of"):
        PartialMove(limits).pick(9)


def test_places_follow_the_scores_with_a_resigned_seat_last():
    hands = {0: (1, 2, 15), 1: (3, 14, 4), 2: (13, 5, 6), 3: (7, 8, 9)}
    game = Game.from_position(Scenario("bluff", 4).arrange(bluff.HAND, hands).t)
    for bids in zip(*hands.values(), strict=True):
        if bids[0] == 15:
            game.act(Resign(), 3)
        for seat in game.waiting:
            game.act(bluff.Bid(bids[seat]), seat)
    assert game.result == ((0,), (1, 2, 3, 4), (3, 2, 1, 0), "points")
    assert (game.turn, game.legal_moves(), game.selection()) == (None, [], None)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (lambda game: Game("bluff", 9), "2 to 4 seats"),
        (lambda game: Game("bluff", seed=-1), "A seed is"),
        (lambda game: game.observe(5), "The seats are 0 to 1"),
        (lambda game: game.act(bluff.Bid(99)), "not one of the legal"),
        (lambda game: game.act(7), "not a move"),
        (lambda game: Game.from_position(game.sight(0)), "a whole table"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(wrong, message):
    game = Game("bluff", 2, seed=1)
    with pytest.raises(Refusal, match=message):
        wrong(game)
    assert whole(game) == whole(Game("bluff", 2, seed=1))


def test_any_step_of_a_record_opens_as_a_game(tmp_path):
    play = playout("rising-sun", 3, bots="honest,treacherous", options={"rounds": "2"})
    steps = [*play.opening, *play.steps()]
    encoded, path = chained(steps, play.table.rules, 3), tmp_path / "game.kifu"
    seal_record(GAME_ID, encoded, SERVER_KEY, secret=chance.fixed_secret(1)).write(path)
    own = seal_record(GAME_ID, encoded, SERVER_KEY, viewer=1)
    for number in (0, 9, len(steps) // 2, len(steps) - 2):
        game = pickle.loads(pickle.dumps(open_game(path, number)))
        assert game.observe(1) == game.imagine(1).observe(1) == open_game(own, number).observe(1)
        for step in steps[game.step + 1 :]:
            game.act(step.action, step.seat)
        assert whole(game) == dict(play.table)
    assert open_game(path).result == game.result
    with pytest.raises(RecordError, match="no seat's secrets"):
        open_game(seal_record(GAME_ID, encoded, SERVER_KEY, viewer=SPECTATOR), 9)
    with pytest.raises(RecordError, match="no step 9999"):
        open_game(path, 9999)


@pytest.mark.parametrize("name", ["l5r", "lacrimosa", "res-arcana", "rising-sun"])
def test_a_record_of_the_first_release_can_be_imagined(name, request):
    game = open_game(request.config.rootpath / f"tests/records/{name}-1.kifu", 60)
    assert game.imagine(0).observe(0) == game.observe(0)


def test_a_fork_and_a_paused_step_open_and_can_be_imagined():
    source, secret = played("rising-sun", 1).sight(ALL_SEEING), chance.fixed_secret(2)
    parent = Parent(GAME_ID, source.step, bytes(32))
    setup = new_setup(source.rules, 3, source.setup.content, secret, fixed_seed=True, parent=parent)
    referee, first = Referee.create(source.rules, setup, secret, position_of(source))
    steps = [first, referee.act(NO_SEAT, JoinAsArbiter("Arbiter"), By.ARBITER)]
    steps += [referee.act(seat, Join(f"Player {seat}")) for seat in range(3)]
    steps += [referee.act(1, referee.default(1)), referee.act(NO_SEAT, Pause(), By.ARBITER)]
    game = open_game(seal_record(GAME_ID, chained(steps, source.rules, 3), SERVER_KEY))
    worlds = [game.imagine(2, seed=seed) for seed in range(20)]
    for seat in (0, 1):
        assert len({world.observe(seat).clans[seat].pick for world in worlds}) == 4
    assert worlds[0].play_out(RandomBot(1)) and game.play_out(RandomBot(1))
