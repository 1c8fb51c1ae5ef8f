"""Checks that games end, keep their pieces, and take the moves that they list and no others."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from kifu_domain.engine.referee import Referee
from kifu_domain.engine.seating import Resign
from kifu_domain.kit import RESULT, WAITING, By, Datum, Move, Reason, Refusal, Table, Zone, replace
from kifu_domain.prompt import Prompt
from kifu_replays.codec import Codec
from kifu_replays.conformance import harness
from kifu_replays.conformance.harness import Failure, played_games, require
from kifu_sim.runner import STEP_LIMIT

_PROMPTS = 150  # looked at closely, in each round


def games_finish(game: str, rounds: int = 1) -> int:
    """Seeded games end with a result, at every seat count and under every option."""
    for played in played_games(game, rounds):
        with played.reporting():
            t, result = played.end, played.end.value(RESULT)
            require(result and result.reason and result.clause, "there is no reason or clause.")
            require(result and len(result.scores) == len(t.seats), "a seat has no final score.")
            require(result and set(result.winners) <= set(t.seats), "a winner is not a seat.")
            require(len(set(map(t.name, t.seats))) == len(t.seats), "two seats have one name.")
    return len(played_games(game, rounds))


def defaults_finish(game: str, rounds: int = 1) -> int:
    """A game ends even if every seat plays its defaults, and a seat that resigned does not win."""
    for played in played_games(game, rounds)[:rounds]:
        with played.reporting():
            referee = played.before(played.start + 1)
            t = referee.table
            for seat in t.seats[2:]:  # with fewer than two left, it would end at once (D-26)
                referee.act(seat, Resign())
            while t[WAITING]:
                require(t.step < STEP_LIMIT, "a game of default moves does not end.")
                seat = min(t[WAITING])
                referee.act(seat, referee.default(seat), By.RESIGNED if seat > 1 else By.CLOCK)
            result = t.value(RESULT)
            require(
                result and not any(map(t.resigned, result.winners)), "a seat that resigned has won."
            )
    return rounds


def pieces_are_conserved(game: str, rounds: int = 1) -> int:
    """The census is the same after every step, and a hidden zone's public size is true."""
    counted = 0
    for played in played_games(game, rounds):
        census = None
        for step, t in islice(played.replayed(), played.start, None):
            now = played.rules.census(t)
            counted += 1
            # A plain dict compares far faster than a Counter does.
            if census is None or dict(now) != dict(census):
                with played.reporting(step.number):
                    require(now.total(), "the census counts nothing.")
                    gained, lost = now - (census or now), (census or now) - now
                    require(not gained + lost, f"gained {dict(gained)} and lost {dict(lost)}.")
                census = now
            for var, key, _, _ in step.edits:
                if isinstance(var, Zone) and t.size(var, key) != len(t[var][key]):
                    with played.reporting(step.number):
                        raise Failure(f"the zone {var} changed without its size: use `fill`.")
    return counted


def listed_moves_are_accepted(game: str, rounds: int = 1) -> int:
    """Every move that a prompt lists can be made, as can those drawn from its selection."""
    random, made = Random(0), 0
    for played, step in harness.sample_moves(game, rounds, _PROMPTS):
        with played.reporting(step.number):
            position = played.before(step.number)
            prompt, census = asked(position, step.seat), played.rules.census(position.table)
            question = type(prompt.question).__name__
            require(len(set(prompt.moves)) == len(prompt.moves), f"{question} lists a move twice.")
            for move in answers(prompt, random):
                fits = isinstance(move, prompt.question.answers)
                require(fits, f"{question} lists {move}, which is not among its `answers`.")
                referee = Referee(position.table.clone(), played.secret)
                referee.act(step.seat, move, prompt_id=prompt.id)
                kept = dict(+played.rules.census(referee.table)) == dict(+census)
                require(kept, f"{move} changes the census.")
                made += 1
    return made


def other_moves_are_refused(game: str, rounds: int = 1) -> int:
    """A move that is not listed, out of turn or stale is refused, and changes nothing."""
    random, refused = Random(0), 0
    seen: defaultdict[type, list[Move]] = defaultdict(list)
    for step in (step for played in played_games(game, rounds) for step in played.steps):
        if isinstance(step.action, Move):
            seen[type(step.action)].append(step.action)
    for played, step in harness.sample_moves(game, rounds, _PROMPTS):
        with played.reporting(step.number):
            referee = played.before(step.number)
            t, seat, prompt = referee.table, step.seat, asked(referee, step.seat)
            kinds = [k for k in seen if issubclass(k, prompt.question.answers)]
            others = [random.choice(seen[k]) for k in [*kinds * 3, random.choice([*seen])]]
            legal, before = set(prompt.moves), t.clone()
            for move in [*others, *near_misses(step.action)]:
                if move not in legal and not _is_selected(prompt, move) and _can_be_sent(t, move):
                    refusal = _refusal(referee, before, seat, move, prompt.id)
                    require(refusal.clause, f"the refusal of {move} cites no clause.")
                    refused += 1
            stale = _refusal(referee, before, seat, step.action, prompt.id - 1)
            require(stale.reason is Reason.STALE_PROMPT, "a stale move is not refused as stale.")
            for idle in set(t.seats).difference(t[WAITING]):
                _refusal(referee, before, idle, step.action, prompt.id)
    return refused


def asked(referee: Referee, seat: int) -> Prompt:
    prompt = referee.prompt(seat)
    if not prompt or not prompt.moves:
        raise Failure(f"seat {seat} is waited for, and has no move.")
    return prompt


def answers(prompt: Prompt, random: Random) -> list[Move]:
    """A prompt's listed moves, and a few of its selection's."""
    drawn = [prompt.selection.sample(random) for _ in range(3)] if prompt.selection else []
    return [*prompt.moves, *(move for move in drawn if move is not None)]


def near_misses(datum: Datum) -> Iterator[Any]:
    """Copies with one field a little or far off, as a careless client could send them."""
    for name in datum.__struct_fields__:
        for value in _others(getattr(datum, name)):
            yield replace(datum, **{name: value})


def _others(value: Any) -> Iterator[Any]:
    if isinstance(value, Datum):
        yield from near_misses(value)
    elif isinstance(value, tuple) and value:
        yield from (value[1:], value + value[:1])
        yield from ((other, *value[1:]) for other in _others(value[0]))
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from (value + 1, -1, 2**31 - 1)
    elif isinstance(value, str):
        yield from ("", "no such thing")


def _is_selected(prompt: Prompt, move: Move) -> bool:
    selection = prompt.selection
    return bool(selection and selection.covers(move) and not selection.fault(move))


def _can_be_sent(t: Table, move: Move) -> bool:
    """Whether the codec takes a move. It refuses unknown words, so the rules never meet one."""
    codec = Codec.of(t.rules)
    try:
        return codec.unpack(codec.pack(move)) == move
    except (Refusal, LookupError, ValueError):
        return False


def _refusal(referee: Referee, before: Table, seat: int, move: Datum, prompt_id: int) -> Refusal:
    t = referee.table
    try:
        referee.act(seat, move, prompt_id=prompt_id)
    except Refusal as refusal:
        require(t == before and t.step == before.step, f"refusing {move} changed the table.")
        return refusal
    raise Failure(f"{move} is not among seat {seat}'s moves, and was accepted.")
