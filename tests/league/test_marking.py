"""No use case stores a number or a member's name as plain text. The histories check the same of what is stored."""

import ast
import re
from pathlib import Path

import pytest

import bot.league

STORING = {"log", "rule", "notify", "ping", "post", "cancel", "close", "say", "joined", "_rule", "_note"}
NAMES = re.compile(r"\b(user_name|owner_name|latest_name|(player|owner)\.name)\b")
UNNAMED_NUMBER = re.compile(r"#\{(?!(match|action|lot)\})")


def _called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else None


def _faults(node):
    if _called(node) == "member":
        return
    if (
        (isinstance(node, ast.JoinedStr) and "#{" in ast.unparse(node))
        or (isinstance(node, ast.Constant) and UNNAMED_NUMBER.search(str(node.value)))
        or (isinstance(node, ast.Attribute) and NAMES.search(ast.unparse(node)))
    ):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from _faults(child)


def unmarked(source):
    calls = (node for node in ast.walk(ast.parse(source)) if _called(node) in STORING)
    return {ast.unparse(fault) for call in calls for fault in _faults(call)}


def test_no_use_case_stores_a_name_or_a_number_unmarked():
    found = {path: unmarked(path.read_text()) for path in Path(bot.league.__path__[0]).rglob("*.py")}
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("source", "caught"),
    [
        ('act.log(f"Paused match #{match.id}.")', True),
        ('act.rule(say("Paused match #{}.", match.id))', True),
        ('act.post(Announcement(text=f"{row.owner_name} left."))', True),
        ('act.notify(1, say("{} left.", act.visit.user_name))', True),
        ('act.log(say("{} left #{match}.", member(row.owner_id, row.owner_name), match=1))', False),
        ('raise Refusal(f"Match #{match.id} is over.")', False),
    ],
)
def test_the_guard_knows_an_unmarked_sentence(source, caught):
    assert bool(unmarked(source)) == caught
