"""Sending one action from the command line."""

from typing import TYPE_CHECKING, Any

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kifu.v1.deals_pb2 import Propose
from kifu.v1.record_pb2 import Receipt
from kifu_domain.kit import plain
from kifu_service.cli.output import bad_usage, print_json
from kifu_service.cli.tickets import own_seat

if TYPE_CHECKING:
    from kifu.client.blocking import Witness


def send(
    game: str, seat: str | int | None, server: str, action: Message | str, as_json: bool
) -> None:
    """Act from one of this user's seats, and print what came of it. A text is a line of talk."""
    audience = ""
    with own_seat(game, seat, server) as (_, own):
        if isinstance(action, str):
            preview = own.preview_talk(action)
            action, audience = preview.say, preview.audience if preview.say.to else ""
        print_step(own, own.act(action), as_json)
    if audience and not as_json:
        print(plain(audience))


def send_offer(
    game: str,
    seat: str | int | None,
    server: str,
    propose: Propose,
    as_json: bool,
    *,
    only_preview: bool,
) -> None:
    """Offer a typed deal or only show how it reads, and print its warnings."""
    with own_seat(game, seat, server) as (_, own):
        preview = own.preview_deal(propose.text, propose.counters)
        if not only_preview:
            print_step(own, own.act(propose), as_json)
        elif preview.HasField("fault"):
            bad_usage(preview.fault.message)
        elif as_json:
            terms, warnings = list(preview.term_texts), list(preview.warnings)
            print_json({"audience": preview.audience, "terms": terms, "warnings": warnings})
        else:
            print(plain(f"{preview.audience}: {preview.text}."))
    for warning in () if as_json else preview.warnings:
        print(f"Warning: {plain(warning)}")


def print_step(witness: "Witness", receipt: Receipt, as_json: bool) -> None:
    """Print the story of the step that a receipt is for."""
    story = list(next(witness.watch(receipt.step)).story)
    if as_json:
        report = {"game_id": receipt.game_id, "step": receipt.step, "story": story}
        print_json(report | {"receipt": MessageToDict(receipt)})
    else:
        print(f"Step {receipt.step}:", *map(plain, story))


def number(help: str) -> Any:
    """An option that names a seat, a step, a deal or a term."""
    return typer.Option(min=0, max=2**31 - 1, metavar="N", help=help)
