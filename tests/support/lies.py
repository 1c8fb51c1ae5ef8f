"""The lies that a server could record beside a true command, for any game and kind of action."""

from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple, get_args, get_origin

from kifu import proofs
from kifu.v1 import record_pb2
from kifu_domain import deals
from kifu_domain.engine import seating
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import ALL_SEEING, PHASE, SPECTATOR, By, Datum, Move, Refusal, replace
from kifu_domain.kit.fields import fields_of
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.step import GONE, Step
from kifu_replays.codec.steps import Header, ShallowPart, salt_of
from kifu_replays.record import Link, seal_record
from kifu_replays.record.chain import own_part
from kifu_replays.verify import verify
from tests.support.recording import SERVER_KEY

EXPORTS = ("full", "unsealed", "actor", "rival", "public")


class Lie(NamedTuple):
    """A false step. `about` is "fact", "change", "command", "move", "action", or so."""

    about: str
    what: str
    step: Step
    command: bytes
    fact: object = None  # the false one


class TrueStep(NamedTuple):
    """A step as it was taken, its command, and a referee on the table before it."""

    step: Step
    command: bytes
    referee: Referee


def true_steps(game):
    """The steps of a `SignedGame` after step 0. Each referee holds until the next is asked for."""
    codec, setup = game.chain.codec, game.table.setup
    referee, _ = Referee.create(game.rules, setup, game.secret)
    for link in game.links[1:]:
        header = Header.decode(link.header)
        holder = next(body for body in link.bodies if ShallowPart.FromString(body).command)
        part, command = codec.decode(holder)
        yield TrueStep(referee.decide(header.seat, part.action, header.by, None), command, referee)
        referee.act(header.seat, part.action, header.by)


def variants(value):
    """The value with each field in it, however deep, changed in turn."""
    match value:
        case bool():
            yield not value
        case int():
            yield value + 1
        case str():
            yield f"{value}x"
        case bytes():
            yield sha256(value).digest()
        case tuple():
            yield from [value[:-1]] if value else []
            for at, item in enumerate(value[:3]):
                yield from ((*value[:at], new, *value[at + 1 :]) for new in variants(item))
        case Datum():
            for name in fields_of(type(value)):
                old = getattr(value, name)
                words = [word for word in _literals(type(value), name) if word != old]
                others = words if words and isinstance(old, str) else variants(old)
                yield from (replace(value, **{name: new}) for new in others)


def _literals(kind, name):
    declared = next(
        (
            c.__annotations__[name]
            for c in kind.__mro__
            if name in vars(c).get("__annotations__", ())
        ),
        None,
    )
    options = [declared, *get_args(declared)]
    return [w for each in options if get_origin(each) for w in get_args(each) if type(w) is str]


def lies_about(true, codec):
    step, command, _ = true
    for at, (fact, to) in enumerate(step.told):
        name, before, after = type(fact).__name__, step.told[:at], step.told[at + 1 :]
        yield Lie("fact", f"no {name}", step._replace(told=before + after), command)
        for false in variants(fact):
            yield Lie(
                "fact", name, step._replace(told=[*before, (false, to), *after]), command, false
            )
    for at, (var, key, old, new) in enumerate(step.edits):
        before, after = step.edits[:at], step.edits[at + 1 :]
        yield Lie("change", f"no {var}", step._replace(edits=before + after), command)
        for false in () if new is GONE else variants(new):
            edits = [*before, (var, key, old, false), *after]
            yield Lie("change", str(var), step._replace(edits=edits), command)
    yield from _other_commands(true, codec)
    yield from _other_actions(true)
    yield from _additions(true)
    for by in (By.CLOCK, By.BOT, By.RESIGNED) if step.by is By.SEAT else ():
        yield Lie("actor", by.value, step._replace(by=by), command)


def _other_commands(true, codec):
    """The action with a field changed, under the signature of the true one."""
    command = record_pb2.Command.FromString(true.command)
    for false in variants(true.step.action) if command.HasField("signature") else ():
        with suppress(Exception):  # not every variant can be encoded
            command.action.CopyFrom(codec.codec.pack(false))
            yield Lie("command", type(false).__name__, true.step, command.SerializeToString())


def _other_actions(true):
    """All that another action would rightly have led to, beside the true command."""
    step, command, referee = true
    others = [*variants(step.action), deals.Say("I agree.")]
    if prompt := referee.prompt(step.seat) if step.seat >= 0 else None:
        others += [*prompt.moves[:3], *prompt.moves[3:][-3:]]
    for deal in deals.state.open_deals(referee.table)[-2:]:
        others += [kind(deal.id) for kind in (deals.Accept, deals.Decline, deals.Release)]
    for other in dict.fromkeys(each for each in others if each != step.action):
        with suppress(Refusal, LookupError, ValueError):
            false = referee.decide(step.seat, other, step.by, None)
            about = (
                "move" if isinstance(other, Move) and isinstance(step.action, Move) else "action"
            )
            kept = false._replace(action=step.action, audience=step.audience)
            yield Lie(about, type(other).__name__, kept, command)


def _additions(true):
    """The step with one more fact, which only a command of its own could tell."""
    step, command, referee = true
    seat, seats = max(0, step.seat), referee.table.seats
    other = (seat + 1) % len(seats)
    for fact in (
        deals.Said(other, (), "I give up."),
        deals.OfferAccepted(step.number - 1, seat),
        deals.OfferClosed(step.number - 1, "declined", other),
        deals.DisputeRaised(step.number, seat, "Cheat!", step=0),
        deals.Ruled("Void.", void=True),
        seating.Resigned(seat),
        seating.HandedToBot(seat, "random"),
    ):
        told = [*step.told, (fact, None)]
        yield Lie("addition", type(fact).__name__, step._replace(told=told), command, fact)


def viewer_of(export, step, seats):
    actor = max(0, step.seat)
    return {"actor": actor, "rival": (actor + 1) % seats, "public": SPECTATOR}.get(
        export, ALL_SEEING
    )


def false_link(game, lie, viewer):
    """A lie as a step of the chain, or None if it cannot be encoded or the viewer cannot see it."""
    number, codec = lie.step.number, game.chain.codec
    true = game.links[number]
    try:
        parts = split(lie.step, len(game.table.seats))
        salts = [b"", *map(salt_of, true.bodies[1:])]
        bodies = [
            codec.encode(part, lie.command, salt) for part, salt in zip(parts, salts, strict=True)
        ]
        for body in bodies:
            codec.decode(body)
    except Exception:  # such as a word that is in no enum
        return None
    header = Header.decode(true.header)._replace(by=lie.step.by).encode()
    places = {0, own_part(viewer)}
    if header == true.header and all(bodies[place] == true.bodies[place] for place in places):
        return None
    digests = [sha256(body).digest() for body in bodies]
    return Link(
        header, bodies, digests, proofs.next_head(game.links[number - 1].head, header, digests)
    )


def false_record(game, link, number, export, viewer):
    """The game up to a false step, chained and sealed again."""
    steps = [each.encode() for each in (*game.links[:number], link)]
    secret = game.secret if export == "full" else b""
    return seal_record(game.game_id, steps, SERVER_KEY, viewer=viewer, secret=secret)


def must_fail(lie, true, export, viewer):
    """Whether a lie is about what was said, offered, answered, paid, ruled or moved, in view."""
    step = true.step
    is_seen = viewer == ALL_SEEING or step.audience is None or viewer in step.audience
    if export == "full":
        return lie.about != "actor" or not isinstance(step.action, Move)
    if lie.about == "addition":  # a ruling on a private deal has a secret command
        return is_seen or not (step.by is By.ARBITER and isinstance(lie.fact, deals.Ruled))
    if lie.about in ("command", "move", "action"):
        return is_seen
    starts_game = any(var == PHASE and new == "playing" for var, _, _, new in step.edits)
    return is_seen and not isinstance(step.action, Move) and not starts_game


def outcome(game, true, lie, export):
    """What verification makes of a lie: "caught", "marked" as the server's word, or "missed".

    It is None if that export would not show the lie.
    """
    number, viewer = lie.step.number, viewer_of(export, true.step, len(game.table.seats))
    link = false_link(game, lie, viewer)
    if link is None:
        return None
    report = verify(false_record(game, link, number, export, viewer))
    if not report.ok:
        return "caught" if report.first_bad_step == number else "missed"
    if must_fail(lie, true, export, viewer):
        return "missed"
    if lie.about == "actor":
        return "marked" if report.backings[number] == "vouched" else "missed"
    is_claimed = lie.fact is not None and report.proves(number, lie.fact)
    return "missed" if is_claimed or report.proofs[number].extent == "played" else "marked"


def first_of_each_kind(game):
    """The first step of each kind of action, actor and audience."""
    met = set()
    for true in true_steps(game):
        kind = (type(true.step.action), true.step.by, true.step.audience is None)
        if kind not in met:
            met.add(kind)
            yield true
