"""What a view gains when its request asks for a drawing."""

from kifu.v1 import drawing_pb2, view_pb2
from kifu_domain.kit import Sight
from kifu_domain.prompt import Prompt
from kifu_replays.render.hints import Hints
from kifu_replays.render.picture import picture_of


def add_drawing(view: view_pb2.View, t: Sight, prompt: Prompt | None) -> None:
    """Give a view its drawing, and a hint to each of its choices and items."""
    picture = picture_of(t)
    view.drawing.CopyFrom(drawing_pb2.Drawing(**picture))
    if prompt is None:
        return
    hints = Hints(picture, t)
    for choice, move in zip(view.prompt.choices, prompt.moves, strict=True):
        choice.hint.targets.extend(hints.targets(move))
        choice.hint.help = hints.help(move)
    if selection := prompt.selection:
        found = hints.item_targets(selection)
        for item, targets in zip(view.prompt.selection.items, found, strict=True):
            item.hint.targets.extend(targets)
            item.hint.help = hints.help(selection.template)
