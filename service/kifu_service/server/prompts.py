"""A seat's prompt as a message, with hints if it is to be answered on a picture."""

from google.protobuf.any_pb2 import Any

from kifu.v1 import view_pb2
from kifu.v1.drawing_pb2 import Hint
from kifu_domain import deals
from kifu_domain.kit import Selection
from kifu_domain.prompt import Prompt
from kifu_replays.codec import Codec
from kifu_replays.codec.wire import shallow
from kifu_replays.render.hints import Hints

_ShallowPrompt, _ShallowChoice = shallow(view_pb2.Prompt), shallow(view_pb2.Choice)


def encode_prompt(codec: Codec, prompt: Prompt, hints: Hints | None) -> bytes:
    t, number, warnings, selection = prompt.table, prompt.id, deals.warnings(prompt), None
    choices = []
    for move in prompt.moves:
        choice = _ShallowChoice(label=move.label(t), move=codec.encoded[move], prompt_id=number)
        if warnings:
            choice.breaks.extend(map(str, warnings.get(move, ())))
        if hints:
            hint = Hint(targets=hints.targets(move), help=hints.help(move))
            choice.hint = hint.SerializeToString()
        choices.append(choice.SerializeToString())
    if prompt.selection is not None:
        selection = _selection(codec, prompt.selection, hints).SerializeToString()
    encoded: bytes = _ShallowPrompt(
        id=number,
        kind=prompt.question.kind,
        text=prompt.text,
        clause=prompt.question.clause,
        choices=choices,
        selection=selection,
    ).SerializeToString()
    return encoded


def _selection(codec: Codec, selection: Selection, hints: Hints | None) -> view_pb2.Selection:
    groups = {group: 1 + at for at, group in enumerate(dict.fromkeys(selection.groups or ()))}
    items = []
    for at, item in enumerate(selection.items):
        alone = selection.move([item])
        message = codec.message(alone)
        only_the_field = type(message)(**{selection.field: getattr(message, selection.field)})
        items.append(
            view_pb2.Selection.Item(
                label=selection.label(item),
                encoded=only_the_field.SerializeToString(),
                alone=Any.FromString(codec.encoded[alone]),
                weight=selection.weights[at] if selection.weights else 0,
                group=groups[selection.groups[at]] if selection.groups else 0,
            )
        )
    if hints:
        for each, targets in zip(items, hints.item_targets(selection), strict=True):
            each.hint.targets.extend(targets)
            each.hint.help = hints.help(selection.template)
    return view_pb2.Selection(
        template=Any.FromString(codec.encoded[selection.move(())]),
        field=selection.field,
        items=items,
        least=selection.least,
        most=selection.most,
        need=selection.need,
        ordered=selection.ordered,
    )
