"""`kifu simulate`: many games between bots, and the figures to balance a pack by."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kifu_catalog import games
from kifu_catalog.bots import BUILT_IN
from kifu_domain.kit import counted, plain
from kifu_service.cli.content import load_pack
from kifu_service.cli.options import Jobs, Json, Options, command, read_options
from kifu_service.cli.output import fail, print_json, with_progress
from kifu_sim.ratings import Ratings
from kifu_sim.runner import STEP_LIMIT, Simulation, SimulationError, cores
from kifu_sim.stats import Totals, WinRate

app = command()

_BOTS_HELP = (
    f"{', '.join(BUILT_IN)}, or your own as module:Class."
    " Several, with commas between, play a round robin."
)


@app.command()
def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game to play.")],
    count: Annotated[
        int, typer.Option("--games", min=1, metavar="N", help="How many games.")
    ] = 100,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Seats.  [default: 4, or the nearest allowed]")
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="It decides every game.")
    ] = 0,
    bots: Annotated[str, typer.Option(metavar="NAMES", help=_BOTS_HELP)] = "random",
    option: Options = None,
    pack: Annotated[Path | None, typer.Option(metavar="PATH", help="A content pack.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    jobs: Jobs = None,
    json: Json = False,
) -> None:
    """Play many bot games in process, and print the figures."""
    rules = games.find(game)
    if players is None:
        players = rules.usual_seats
    specs = [spec.strip() for spec in bots.split(",")]
    content = games.content_of(rules) if pack is None else load_pack(pack, game)[1]
    simulation = Simulation(rules.name, content, players, seed, specs, read_options(option))
    simulation.check()
    if out is not None:
        from kifu_replays.simulated import RecordFolder  # the codec is slow to load

        simulation = replace(simulation, recorder=RecordFolder(out, rules.name, count))
    totals, ratings, started = Totals(), Ratings(), time.perf_counter()
    try:
        for result in with_progress(simulation.run(count, jobs or cores()), count, "Playing"):
            totals.add(result)
            ratings.add(result)
    except SimulationError as error:
        fail(str(error))
    seconds = time.perf_counter() - started
    if json:
        rated = [each._asdict() for each in ratings.table()]
        print_json(_report(simulation, totals, seconds) | {"ratings": rated})
    else:
        print(f"{rules.title}, {counted(players, 'seat')}, seed {seed}")
        print("\n".join(map(plain, _lines(totals, seconds))))
        if len(set(specs)) > 1:
            print("\n".join(map(plain, _rating_lines(ratings, count, simulation.schedule.cycle))))
    if left := count - totals.finished:
        fail(f"{counted(left, 'game')} had not ended after {STEP_LIMIT:,} steps.")


def _report(simulation: Simulation, totals: Totals, seconds: float) -> dict[str, Any]:
    def rows(rates: Sequence[WinRate]) -> list[dict[str, Any]]:
        return [each._asdict() | {"lopsided": each.lopsided} for each in rates]

    return {
        "game": simulation.game,
        "players": simulation.players,
        "seed": simulation.seed,
        "games": totals.games,
        "finished": totals.finished,
        "moves": totals.moves,
        "seconds": seconds,
        "moves_per_second": totals.moves / seconds,
        "wins": [seat.wins for seat in totals.by_seat()],
        "shared_wins": totals.shared,
        "refusals": totals.refusals,
        "cycle": simulation.schedule.cycle,
        "seats": rows(totals.by_seat()),
        "bots": rows(totals.by_bot()),
        "traits": {trait: rows(rates) for trait, rates in totals.by_trait().items()},
        "reasons": dict(totals.reasons.most_common()),
        "feats": totals.feats(),
    }


def _lines(totals: Totals, seconds: float) -> Iterator[str]:
    yield (
        f"Finished {totals.finished:,} of {totals.games:,}: {totals.moves:,} moves"
        f" in {seconds:.2f} seconds, {totals.moves / seconds:,.0f} a second."
    )
    if totals.shared:
        yield f"The win was shared in {counted(totals.shared, 'game')}, and counts for each winner."
    if totals.refusals:
        yield f"The referee refused {counted(totals.refusals, 'message or deal action')}."
    groups = [("seat", totals.by_seat()), ("bot", totals.by_bot()), *totals.by_trait().items()]
    names = [*totals.reasons, *totals.feats(), *(title for title, _ in groups), "mean of a game"]
    width = max(map(len, names + [each.name for _, rates in groups for each in rates]))
    for title, rates in groups:
        yield ""
        yield f"{title.capitalize():{width}}   Played     Wins    Rate   × fair"
        for each in rates:
            flag = "over twice" if each.ratio > 1 else "under half"
            yield (
                f"{each.name:{width}} {each.games:8,} {each.wins:8,} {each.rate:7.1%}"
                f" {each.ratio:8.2f}" + (f"   ! {flag} its fair share" if each.lopsided else "")
            )
    yield ""
    yield f"{'Ended by':{width}}    Games"
    for reason, count in totals.reasons.most_common():
        yield f"{reason:{width}} {count:8,} {count / totals.games:16.1%}"
    if feats := totals.feats():
        yield from ("", "Mean of a game")
        yield from (f"{name:{width}} {mean:8.2f}" for name, mean in feats.items())


def _rating_lines(ratings: Ratings, games: int, cycle: int) -> Iterator[str]:
    rows = ratings.table()
    width = max(len("Rating"), *(len(row.name) for row in rows))
    yield from ("", f"{'Rating':{width}}    Games     Wins     Elo   95% interval")
    for name, played, wins, rating, low, high in rows:
        yield f"{name:{width}} {played:8,} {wins:8,} {rating:7.0f}   {low:4.0f} to {high:4.0f}"
    if games % cycle:
        yield f"A round robin of these bots is {cycle:,} games, so the last one is not complete."
