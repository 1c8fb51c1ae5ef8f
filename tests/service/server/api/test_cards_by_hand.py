"""Making a table whose pack has printed texts."""

from kifu_domain.games.l5r import RULES
from kifu_replays.codec import Codec
from tests.domain.games.l5r.printed_cards import ONLY_PRINTED
from tests.service.server.api.helpers import nothing_stored, refused


def test_a_table_with_cards_by_hand_is_refused_with_bots(server, client):
    with nothing_stored(server), refused("INVALID_ARGUMENT", "INVALID", "No bot can play"):
        client.create_table("l5r", 2, bots=["smart"], options={"by_hand": "true"})


def test_the_host_is_told_that_printed_texts_do_nothing_without_the_option(client):
    content = Codec.of(RULES).values.encode(ONLY_PRINTED)
    (note,) = client.create_table("l5r", 2, content=content).notes
    assert "by_hand=true" in note
    assert not client.create_table("l5r", 2, content=content, options={"by_hand": "true"}).notes
