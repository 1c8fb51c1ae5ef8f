import re

import pytest

from bluff import HAND
from kifu_domain.deals.talk import Say
from kifu_domain.kit import ALL_SEEING, SPECTATOR
from kifu_replays.record import Record, seal_record
from kifu_replays.render.page import page_of
from kifu_replays.replay import Replay
from tests.replays.sample_records import GAMES, WHISPER, bot_game, disputed_game
from tests.support.recording import SERVER_KEY
from tests.support.signed import SignedGame


def test_a_page_holds_talk_and_deals_only_for_their_parties():
    record, _ = disputed_game()
    for viewer, is_party in ((ALL_SEEING, True), (1, True), (2, False), (SPECTATOR, False)):
        source = page_of(record, viewer, 0)
        for secret in (WHISPER, "Red promises Blue", "breaks its promise"):
            assert (secret in source) == is_party
        assert record.statement.secret.hex() not in source


def test_games_that_differ_only_in_secrets_make_the_same_page():
    def unfinished(seed):
        game = SignedGame(seed=seed).start().play(2)
        game.act(0, Say("psst " * seed, (1,)))
        return game.record()

    one, other = unfinished(1), unfinished(2)
    assert Replay.open(one).table[HAND] != Replay.open(other).table[HAND]
    assert page_of(one, SPECTATOR, 0) == page_of(other, SPECTATOR, 0)
    assert page_of(one, ALL_SEEING, 0) != page_of(other, ALL_SEEING, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_seats_page_is_the_one_that_its_own_export_makes(game):
    whole = bot_game(game, 2)
    own = seal_record(whole.game_id, whole.steps, SERVER_KEY, viewer=1)
    # They differ only in saying how much of the record could be verified.
    proof = 'id="proof">.*|(by the rules|the server&#39;s word)(?= <dd>)'
    pages = [re.sub(proof, "", page_of(record, 1, 0)) for record in (whole, own)]
    assert pages[0] == pages[1]


def test_a_page_of_a_record_that_was_tampered_with_says_so_first():
    record, _ = disputed_game()
    forged = Record.decode(record.encode().replace(b"a whisper", b"a whimper"))
    assert 'id="alarm"' not in page_of(record, ALL_SEEING, 0)
    assert 'id="alarm"' in page_of(forged, ALL_SEEING, 0)
