"""Checks that nothing is lost in storing and sending a game, and that all of it has text."""

from collections.abc import Iterable
from random import Random
from typing import Any

from kifu_catalog import games
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import ALL_SEEING, SPECTATOR, Datum, Fact, Move, Secrecy, Sight, Table, plain
from kifu_domain.kit.step import Step
from kifu_replays.codec import Codec
from kifu_replays.conformance import harness
from kifu_replays.conformance.harness import Failure, PlayedGame, played_games, require, viewers
from kifu_replays.conformance.play import answers, asked
from kifu_replays.record import Chain
from kifu_replays.replay import Replay

_POSITIONS = 150  # looked at closely, in each round
_RESTART_STEPS = 25


def steps_fold_to_the_table(game: str, rounds: int = 1) -> int:
    """After every step, what each viewer folds from its stored parts is what it sees live.

    A referee that is restarted on the stored steps takes the same next step.
    """
    folded = 0
    for played in played_games(game, rounds):
        chain = Chain.start(harness.GAME_ID, played.rules, played.setup.seats)
        replays: list[Replay] = []
        for step, live in played.replayed():
            with played.reporting(step.number):
                if step.number % _RESTART_STEPS == 1 or step.number == played.start + 1:
                    _restart(played, replays[0].table, step)
                link, _ = chain.add(step)
                for replay in replays:
                    replay.add(link.encode(replay.viewer))
                if step.number == 0:
                    everyone = [ALL_SEEING, *viewers(live)]
                    replays = [Replay(harness.GAME_ID, [link.encode(v)], v) for v in everyone]
                for replay in replays:
                    _compare(replay, step, live)
                folded += len(replays)
    return folded


def _restart(played: PlayedGame, stored: Sight, step: Step) -> None:
    assert isinstance(stored, Table)
    same = harness.take_again(Referee(stored.clone(), played.secret), step) == step
    require(same, "after a restart the game goes on differently: it keeps state off the table.")


def _compare(replay: Replay, step: Step, live: Table) -> None:
    viewer, read, stored = replay.viewer, replay.steps[-1], replay.table
    whole = viewer == ALL_SEEING
    told = [fact for fact, to in step.told if whole or to is None or viewer in to]
    seen = whole or step.audience is None or viewer in step.audience
    if read.facts != told or read.action != (step.action if seen else None):
        raise Failure(f"viewer {viewer} reads {read.action} and {read.facts} from the record.")
    # The referee's whole table is compared, so a viewer's can differ only where a step touched it.
    differing: Iterable[str]
    if whole:
        differing = () if stored == live else (v for v in live if stored.get(v) != live.get(v))
    else:
        sight, touched = live.seen_by(viewer), [*step.edits, *read.changes]
        keys: set[tuple[Any, Any]] = {change[:2] for change in touched}
        differing = (var for var, key in keys if stored[var][key] != sight[var][key])
    for var in differing:
        raise Failure(f"the stored steps do not give viewer {viewer} the live value of {var}.")


def messages_survive_the_codec(game: str, rounds: int = 1) -> int:
    """Every kind of move, fact and view has a message, and each comes back from it the same."""
    codec, random = Codec.of(games.find(game)), Random(0)
    try:
        codec.check()
    except TypeError as error:
        raise Failure(f"{game}: {error}") from error
    known: set[Datum] = set()

    def send(datums: Iterable[Datum]) -> None:
        for datum in set(datums) - known:
            back = codec.unpack(codec.pack(datum))
            if back != datum:
                raise Failure(f"{datum} comes back from the codec as {back}.")
            known.add(datum)

    for played in played_games(game, rounds):
        with played.reporting():
            send(step.action for step in played.steps[1:])
            send(fact for step in played.steps for fact, _ in step.told)
            send(played.rules.view(played.end.seen_by(each)) for each in viewers(played.end))
    for played, step in harness.sample_moves(game, rounds, _POSITIONS):
        with played.reporting(step.number):
            referee = played.before(step.number)
            send(answers(asked(referee, step.seat), random))
            t = referee.table
            send(played.rules.view(t.seen_by(each)) for each in (step.seat, SPECTATOR, ALL_SEEING))
    return len(known)


def everything_has_words(game: str, rounds: int = 1) -> int:
    """Facts have a story, prompts a text, and a prompt's moves a label each, all on one line."""
    random, read = Random(0), 0
    for played in played_games(game, rounds):
        known: set[Fact] = set()
        for step, t in played.replayed():
            with played.reporting(step.number):
                if isinstance(move := step.action, Move) and move.secrecy is not Secrecy.PRIVATE:
                    _line(move.label(t.seen_by(SPECTATOR)), f"A spectator's label of {move}")
                for fact, to in step.told:
                    if fact not in known:
                        known.add(fact)
                        least = SPECTATOR if to is None else to[0] if to else ALL_SEEING
                        story = _line(fact.story(t.seen_by(least)), f"The story of {fact}")
                        require(story == fact.story(t), f"{fact} reads differently by viewer.")
        read += len(known)
    for played, step in harness.sample_moves(game, rounds, _POSITIONS):
        with played.reporting(step.number):
            prompt = asked(played.before(step.number), step.seat)
            _line(prompt.text, f"The text of {prompt.question}")
            moves, sight = answers(prompt, random), prompt.table
            labels = {move: _line(move.label(sight), f"The label of {move}") for move in moves}
            listed = [labels[move] for move in prompt.moves]
            for label in listed:
                require(listed.count(label) == 1, f"two moves are labelled {label!r}.")
            if selection := prompt.selection:
                for item in selection.items:
                    _line(selection.label(item), f"The label of {item}")
            read += len(labels)
    return read


def _line(text: object, what: str) -> str:
    if not isinstance(text, str) or not text.strip() or plain(text) != text:
        raise Failure(f"{what} is {text!r}, not a line of text.")
    return text
