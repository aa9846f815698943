"""Importable names as lines of text, and whether today's code still answers to such a line.

A line is `NAME`, `Enum.MEMBER = value` or `name(needed, optional=..., *, keyword)`, indented under its module.
"""

import ast
import inspect
import logging
import pkgutil
from contextlib import suppress
from enum import Enum, StrEnum
from inspect import Parameter, Signature
from typing import ParamSpec, TypeVar

# What the bot fills in for itself as it starts, and no program reads.
WIRING = ("TIMERS", "DEADLINES", "REDATERS", "FIXTURES", "DUTIES", "WITHDRAWALS")


def _declared(body):
    for statement in body:
        match statement:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                yield name
            case ast.ClassDef(name=name):
                yield name
                yield from (f"{name}.{member}" for member in _declared(statement.body))
            case ast.Assign(targets=targets):
                stored = (node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
                yield from (node.id for node in stored if isinstance(node.ctx, ast.Store))
            case ast.AnnAssign(target=ast.Name(id=name)) if statement.col_offset == 0:
                yield name


def _signature(thing):
    """Return how a function, class or use case is called, or None for anything else."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Enum)):
        return None
    with suppress(ValueError):
        return inspect.signature(thing)


def _line(name, thing):
    if isinstance(thing, StrEnum):
        return f"{name} = {thing.value}"
    ours = getattr(thing, "__module__", "").startswith(("bot.", "cogs."))
    if not ours or not (signature := _signature(thing)):
        return name
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature.parameters.values()
    ]
    return name + str(Signature(bare)).replace("Ellipsis", "...")


def describe():
    """Yield the lines of every public name in the bot."""
    for package in ("bot", "cogs"):
        for found in pkgutil.walk_packages(pkgutil.resolve_name(package).__path__, f"{package}."):
            yield found.name
            source = ast.parse(inspect.getsource(pkgutil.resolve_name(found.name)))
            for name in dict.fromkeys(_declared(source.body)):
                if "._" in f".{name}" or name in WIRING:
                    continue
                with suppress(AttributeError):  # a model keeps its fields off the class, and in its signature
                    thing = pkgutil.resolve_name(f"{found.name}:{name}")
                    if not isinstance(thing, TypeVar | ParamSpec | logging.Logger):
                        yield f"    {_line(name, thing)}"


def _calls(parameters):
    """Yield the extremes of what the parameters allowed: fewest and most arguments, by position and by keyword."""
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    for given in (named, [each for each in named if each.default is each.empty]):
        for last_positional in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.POSITIONAL_ONLY):
            args = [each.name for each in given if each.kind <= last_positional]
            yield args, {each.name: each.name for each in given if each.name not in args}


def _accepts(signature, written):
    """Say whether every released call still binds, with each argument reaching the parameter of its name."""
    released = inspect.signature(eval(f"lambda {written}: None")).parameters.values()
    gathering = {each.kind for each in released} & {Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD}
    if not gathering <= {each.kind for each in signature.parameters.values()}:
        return False
    for args, kwargs in _calls(released):
        try:
            bound = signature.bind(*args, **kwargs).arguments
        except TypeError:
            return False
        if any(bound.get(name) != name for name in (*args, *kwargs)):
            return False
    return True


def fault(module, line):
    """Return what is wrong with a released line today, or None. An empty line stands for the module."""
    head, _, value = line.partition(" = ")
    name, called, written = head.partition("(")
    try:
        thing = pkgutil.resolve_name(f"{module}:{name}")
    except (ImportError, AttributeError):
        return f"{module}:{name} is gone"
    if value and thing != value:
        return f"{module}:{name} was stored as {value!r}"
    if called and not ((signature := _signature(thing)) and _accepts(signature, written.removesuffix(")"))):
        return f"{module}:{line} is now {_line(name, thing)}"
    return None


def faults(lines):
    """Yield what is wrong with a record of names."""
    module = ""
    for line in lines:
        indented = line.startswith(" ")
        module = module if indented else line
        if found := fault(module, line.strip() if indented else ""):
            yield found
