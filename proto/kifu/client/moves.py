"""Making moves out of what a prompt offers."""

from collections.abc import Iterable

from google.protobuf import any_pb2
from google.protobuf.message import Message

from kifu import labels
from kifu.errors import Refused
from kifu.v1.view_pb2 import Choice, Prompt, Selection


def select(prompt: Prompt, items: Iterable[Selection.Item]) -> Choice:
    """The answer that chooses these items of the prompt's selection."""
    chosen, template = list(items), prompt.selection.template
    value = template.value + b"".join(item.encoded for item in chosen)
    return Choice(
        label=", ".join(item.label for item in chosen),
        move=any_pb2.Any(type_url=template.type_url, value=value),
        prompt_id=prompt.id,
    )


def labelled(prompt: Prompt, label: str) -> Choice:
    """The answer with a label, or with the labels of some items and semicolons between them."""
    if not prompt.id:
        raise Refused("You are not being asked.", "NOT_ASKED")
    items = prompt.selection.items
    try:
        found = labels.find(label, [c.label for c in prompt.choices], [i.label for i in items])
    except ValueError as error:
        raise Refused(str(error), "ILLEGAL_MOVE", prompt.clause) from None
    if isinstance(found, int):
        return prompt.choices[found]
    return select(prompt, [items[place] for place in found])


def packed(action: Message) -> any_pb2.Any:
    if isinstance(action, any_pb2.Any):
        return action
    wrapped = any_pb2.Any()
    wrapped.Pack(action)
    return wrapped
