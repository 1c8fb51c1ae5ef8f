"""What someone who holds the server's key can do to a record."""

from hashlib import sha256

from kifu import proofs
from kifu.v1 import record_pb2
from kifu_replays.record import Link, seal_record
from tests.support.recording import SERVER_KEY


def chained_again(game, links, key=SERVER_KEY):
    """A record of these steps, renumbered, with a chain and a seal that are valid."""
    head, steps = proofs.first_head(game.game_id), []
    for number, link in enumerate(links):
        header = record_pb2.Header.FromString(link.header)
        header.number = number
        digests = [sha256(body).digest() for body in link.bodies]
        head = proofs.next_head(head, header.SerializeToString(), digests)
        steps.append(Link(header.SerializeToString(), link.bodies, digests, head).encode())
    return seal_record(game.game_id, steps, key, secret=game.secret)


def with_parts(game, number, edit, places=None):
    """The game's record with `edit` applied to one step's Part messages, and chained again."""
    links, bodies = list(game.links), list(game.links[number].bodies)
    for place in range(len(bodies)) if places is None else places:
        part = record_pb2.Part.FromString(bodies[place])
        edit(part)
        bodies[place] = part.SerializeToString()
    links[number] = links[number]._replace(bodies=bodies)
    return chained_again(game, links)


def with_header(game, number, **fields):
    links, header = list(game.links), record_pb2.Header.FromString(game.links[number].header)
    for name, value in fields.items():
        setattr(header, name, value)
    links[number] = links[number]._replace(header=header.SerializeToString())
    return chained_again(game, links)
