"""The public Python names, and the commands with their flags, only ever grow.

Each line of public.txt is a name as some release had it. `name=` is a parameter with a default.
"""

import ast
import importlib
import inspect
from pathlib import Path

import pytest
import typer

from kifu_service import cli

KEPT = (Path(__file__).parent / "public.txt").read_text().splitlines()
MODULES = (
    "kifu",
    "kifu.client",
    "kifu.home",
    "kifu.proofs",
    "kifu_domain.bots",
    "kifu_domain.bots.characters",
    "kifu_domain.deals",
    "kifu_domain.kit",
    "kifu_domain.kit.options",
    "kifu_domain.prompt",
    "kifu_replays.conformance",
    "kifu_replays.playing",
    "kifu_replays.render.drawing",
    "kifu_sim",
    "kifu_sim.pettingzoo",
    "kifu_sim.testing",
)
# Bots import these, constants and all.
GAME_MODULES = [
    f"kifu_domain.games.{game}.{module}"
    for game in ("l5r", "lacrimosa", "res_arcana", "rising_sun")
    for module in ("facts", "moves", "promises", "state", "view")
]


def parameters(function):
    try:
        signature = inspect.signature(function)
    except ValueError:  # a class that has only a built-in constructor
        return ""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=0", "=")


def is_ours(value):
    return getattr(value, "__module__", "").startswith("kifu")


def assigned_in(module):
    statements = ast.parse(inspect.getsource(module)).body
    names = (
        node
        for statement in statements
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for target in getattr(statement, "targets", None) or [statement.target]
        for node in ast.walk(target)
    )
    return [node.id for node in names if isinstance(node, ast.Name)]


def python_lines():
    seen = set()
    for module in map(importlib.import_module, (*MODULES, *GAME_MODULES)):
        own = [n for n, v in vars(module).items() if getattr(v, "__module__", 0) == module.__name__]
        if module.__name__ in GAME_MODULES:
            own += assigned_in(module)
        for name in getattr(module, "__all__", [n for n in own if not n.startswith("_")]):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            is_called = inspect.isfunction(value) or inspect.isclass(value)
            is_enum = hasattr(value, "__members__")
            yield path + (parameters(value) if is_called and not is_enum else "")
            if inspect.isclass(value) and value not in seen:
                seen.add(value)
                yield from member_lines(path, value, inherited=module.__name__ in MODULES)


def member_lines(path, kind, inherited):
    """A class's members. Unless `inherited`, those that the kit already lists are left out."""
    fields = getattr(kind, "__struct_fields__", ())  # the constructor's line has them
    names = {n for base in kind.__mro__ if is_ours(base) for n in vars(base)}
    if not inherited:
        kit = [base for base in kind.__mro__ if base.__module__.startswith("kifu_domain.kit")]
        names -= {n for base in kit for n in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(names):
        if not name.startswith("_") and name not in fields:
            member = inspect.getattr_static(kind, name)
            yield f"{path}.{name}{parameters(member) if inspect.isfunction(member) else ''}"


def command_lines(command, path):
    words = [each for each in command.params if each.param_type_name == "argument"]
    needed = [each for each in command.params if each not in words and each.required]
    listed = [each.name + "=" * (not each.required) for each in words]
    listed += ["*", *(each.name for each in needed)] if needed else []
    yield f"{path}({', '.join(listed)})"
    for each in command.params:
        if each not in words:
            yield from (f"{path} {flag}" for flag in [*each.opts, *each.secondary_opts])
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from command_lines(command.get_command(None, name), f"{path} {name}")


def signature_of(line):
    defaults = line[line.index("(") :].replace("=", "=0")
    arguments = ast.parse(f"def f{defaults}: pass").body[0].args
    ordered = [each.arg for each in arguments.posonlyargs + arguments.args]
    named = dict(
        zip((each.arg for each in arguments.kwonlyargs), arguments.kw_defaults, strict=True)
    )
    required = ordered[: len(ordered) - len(arguments.defaults)]
    required += [name for name, default in named.items() if default is None]
    rest = {mark for mark, has in (("*", arguments.vararg), ("**", arguments.kwarg)) if has}
    return ordered, {*ordered, *named, *rest}, set(required)


def still_fits(old, new):
    """Whether every call that the old line allowed is one that the new line allows."""
    if "(" not in old or "(" not in new:
        return "(" not in old
    (old_order, old_names, old_required), (order, names, required) = map(signature_of, (old, new))
    return order[: len(old_order)] == old_order and old_names <= names and required <= old_required


@pytest.fixture(scope="module")
def now():
    lines = [*python_lines(), *command_lines(typer.main.get_command(cli.app), "kifu")]
    return {line.partition("(")[0]: line for line in lines}


def test_every_public_name_is_listed(now):
    new = [line for line in now.values() if line not in KEPT]
    assert not new, "Add these lines to public.txt:\n" + "\n".join(new)


def test_every_listed_name_is_called_as_it_was(now):
    names = [line.partition("(")[0] for line in KEPT]
    assert not [name for name in names if name not in now]
    assert not [
        old for name, old in zip(names, KEPT, strict=True) if not still_fits(old, now[name])
    ]


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("f(a, b=, c=, *, d=, e=)", True),
        ("f(a=, b=, d=)", True),
        ("f(a, b, *, d=)", False),
        ("f(a, c=, b=, *, d=)", False),
        ("f(a, *, b=, d=)", False),
        ("f(a, b=)", False),
        ("f(a, b=, *, d=, e)", False),
        ("f", False),
    ],
)
def test_what_counts_as_a_break(new, fits):
    assert still_fits("f(a, b=, *, d=)", new) == fits
