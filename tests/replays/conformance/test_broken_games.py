"""Each check of play and storage fails on a Bluff that is broken in its way."""

import pytest

from kifu_catalog import games
from kifu_replays.conformance import Failure, clauses, determinism, harness, play, storage

ANSWER = "        t.move(move.card, HAND, seat, LAID, seat)\n"
MOVES = "        return [Bid(card) for card in sorted(t[HAND][seat])]\n"
SCORE = "        t.add(POINTS, winner, t.value(ROUND))\n"
END = "t.value(ROUND) == ROUNDS:"
WHY_NOT = "\n    def why_not(self, t, seat, move):\n        "
CLASSES = "class RoundWon("

BROKEN = {
    "never ends": (
        play.games_finish,
        "has not ended",
        (END, "False:"),
        ("LAID, seat, SHOWN, seat", "LAID, seat, HAND, seat"),
    ),
    "crashes at three seats": (
        play.games_finish,
        r"3 seats.*ZeroDivisionError",
        (SCORE, SCORE + "        1 / (len(t.seats) - 3)\n"),
    ),
    "crashes under one option": (
        play.games_finish,
        r"stake=9.*ZeroDivisionError",
        (SCORE, SCORE + "        1 / (t.options['stake'] - 9)\n"),
        ("    state = STATE\n", "    state = STATE\n    options = (STAKE,)\n"),
        (CLASSES, f"STAKE = kit.options.number('stake', 2, 1, 9, 'BL-1', 'Stake.')\n{CLASSES}"),
    ),
    "gives no clause for its end": (play.games_finish, "no reason or clause", ('"BL-3"', '""')),
    "has a default that stalls": (
        play.defaults_finish,
        "does not end",
        (
            ANSWER,
            f"        if t.by is kit.By.CLOCK:\n            return t.ask(seat, self)\n{ANSWER}",
        ),
    ),
    "loses a card": (
        play.pieces_are_conserved,
        r"gained \{\} and lost \{\d+: 1",
        ("t.move(card, LAID, seat, SHOWN, seat)", "t.take(LAID, seat, card)"),
    ),
    "counts nothing": (
        play.pieces_are_conserved,
        "counts nothing",
        ("t.items_in(DECK, HAND, LAID, SHOWN)", ""),
    ),
    "lets a size go stale": (
        play.pieces_are_conserved,
        "zone hand changed without its size",
        ("t.fill(HAND, seat,", "t.set(HAND, seat,"),
    ),
    "lists a move twice": (
        play.listed_moves_are_accepted,
        "lists a move twice",
        ("sorted(t[HAND][seat])", "sorted(t[HAND][seat] * 2)"),
    ),
    "lists a move that it does not declare": (
        play.listed_moves_are_accepted,
        "not among its `answers`",
        ("(Bid,)", "()"),
    ),
    "lists a move that fails, and that no bot picks": (
        play.listed_moves_are_accepted,
        "ValueError",
        (MOVES, "        return Listed(map(Bid, [*sorted(t[HAND][seat]), 99]))\n"),
        (
            CLASSES,
            "class Listed(list):\n    def __getitem__(self, at):\n"
            f"        return list(self)[:-1][at % (len(self) - 1)]\n{CLASSES}",
        ),
    ),
    "accepts any move": (
        play.other_moves_are_refused,
        "was accepted",
        (MOVES, "        return Lax(map(Bid, sorted(t[HAND][seat])))\n"),
        (ANSWER, f"        if move.card in t[HAND][seat]:\n    {ANSWER}"),
        ("t[LAID][seat][0] for", "(t[LAID][seat] or (0,))[0] for"),
        ("t.move(card, LAID", "card and t.move(card, LAID"),
        (CLASSES, f"class Lax(list):\n    __contains__ = lambda *_: True\n{CLASSES}"),
    ),
    "crashes on a number out of range": (
        play.other_moves_are_refused,
        "IndexError",
        (ANSWER, f"{ANSWER}{WHY_NOT}return kit.Refusal(str(range(99)[move.card]), 'BL-2')\n"),
    ),
    "refuses with no clause": (
        play.other_moves_are_refused,
        "cites no clause",
        (ANSWER, f"{ANSWER}{WHY_NOT}return kit.Refusal('No.')\n"),
    ),
    "fines an illegal move": (
        play.other_moves_are_refused,
        "changed the table",
        (ANSWER, f"{ANSWER}{WHY_NOT}t[POINTS][seat] -= 1\n"),
    ),
    "changes the table behind the kit": (
        storage.steps_fold_to_the_table,
        "live value of points",
        (SCORE, "        t[POINTS][winner] += 1\n"),
    ),
    "keeps state off the table": (
        storage.steps_fold_to_the_table,
        "after a restart",
        (ANSWER, f"{ANSWER}        t.add(POINTS, seat, bool(t.shown.get('started')))\n"),
        (
            "        t.then(NewRound())\n",
            "        t.then(NewRound())\n        t.shown['started'] = 1\n",
        ),
    ),
    "tells a fact that comes back changed": (
        storage.steps_fold_to_the_table,
        "reads .* from the record",
        ("RoundWon(winner, bids)", "RoundWon(winner, None)"),
    ),
    "has a view that comes back changed": (
        storage.messages_survive_the_codec,
        "comes back from the codec as",
        ("t[HAND][t.viewer]", "t[HAND][t.viewer] or None"),
    ),
    "has a fact with no message": (
        storage.messages_survive_the_codec,
        "There is no message",
        ("    state = STATE\n", "    state = STATE\n    messages = 'kifu.v1.record_pb2:Setup'\n"),
    ),
    "has a fact with no story": (
        storage.everything_has_words,
        "NotImplementedError",
        ("def story(", "def tale("),
    ),
    "has a story that reads the hidden table": (
        storage.everything_has_words,
        "reads differently by viewer",
        ("} scores.", "} scores, with {t[HAND][0]} left."),
    ),
    "labels two moves alike": (
        storage.everything_has_words,
        "two moves are labelled 'Bid'",
        ("Bid {self.card}", "Bid"),
    ),
    "has a label of two lines": (
        storage.everything_has_words,
        "not a line of text",
        ("Bid {self.card}", r"Bid\n{self.card}"),
    ),
    "lists its moves in the order of their hashes": (
        determinism.games_repeat_in_another_process,
        "another process",
        ("sorted(t[HAND][seat])", "sorted(t[HAND][seat], key=lambda card: hash(str(card)))"),
    ),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_the_suite_catches_a_game_that(fault, variant, monkeypatch):
    for module in (harness, play):
        monkeypatch.setattr(module, "STEP_LIMIT", 500)
    check, message, *replacements = BROKEN[fault]
    with pytest.raises(Failure, match=message):
        check(variant(*replacements))


def test_cited_clauses_must_be_written_down(variant):
    written = "## Play\n- **BL-2** Bid.\n"
    assert clauses.cited_clauses_exist(variant(rules_md=written + "- **BL-3** Score.\n"))
    with pytest.raises(Failure, match="cites BL-3, which"):
        clauses.cited_clauses_exist(variant(rules_md=written))


def test_a_clause_needs_a_test_with_its_own_number(tmp_path):
    (tmp_path / "test_it.py").write_text("def test_bl_12_bids(): ...\n# test_bl_2_scores\n")
    assert clauses.clauses_have_tests("- **BL-12** Bid.", tmp_path) == 1
    with pytest.raises(Failure, match="No test is named for BL-1 and BL-2"):
        clauses.clauses_have_tests("- **BL-1** A.\n- **BL-2** B.\n- **BL-12** C.", tmp_path)


@pytest.mark.parametrize("game", games.names())
def test_the_cases_cover_every_seat_count_and_option(game):
    rules = games.find(game)
    cases = harness.specs(rules)
    assert {case.seats for case in cases if case.bots == ("random",)} == set(rules.seat_counts)
    tried = {setting for case in cases for setting in case.options}
    for option in rules.options:
        for value in {*option.words, *map(str, option.numbers[-1:])} - {option.default}:
            assert (option.name, value) in tried
