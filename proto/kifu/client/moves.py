"""Making moves out of what a prompt offers."""

from collections.abc import Iterable

from google.protobuf import any_pb2
from google.protobuf.message import Message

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


def packed(action: Message) -> any_pb2.Any:
    if isinstance(action, any_pb2.Any):
        return action
    wrapped = any_pb2.Any()
    wrapped.Pack(action)
    return wrapped
