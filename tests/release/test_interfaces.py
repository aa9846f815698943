"""Programs and habits that were formed on the release keep working."""

import pytest

from tests.release import inputs, names
from tests.release.kept import lines


def test_every_released_name_imports_from_where_it_was_and_takes_the_same_calls():
    assert list(names.faults(lines("names.txt"))) == []


async def test_every_released_command_option_setting_and_flag_is_accepted():
    assert list(inputs.faults(lines("inputs.txt"), await inputs.describe())) == []


def sample(first, second=0, *, flag=False):
    """Stand for a function as it is today."""


@pytest.mark.parametrize(
    ("released", "kept"),
    [
        ("sample(first)", True),
        ("sample(first, second)", True),
        ("sample(first, *, flag=...)", True),
        ("sample()", False),
        ("sample(first=...)", False),
        ("sample(second, first)", False),
        ("sample(one)", False),
        ("sample(first, second=..., flag=...)", False),
        ("sample(first, *rest)", False),
        ("example(first)", False),
    ],
)
def test_a_function_may_only_come_to_accept_more(released, kept):
    assert (names.fault(__name__, released) is None) == kept


@pytest.mark.parametrize(
    ("released", "today", "kept"),
    [
        ("/a: b is required", "/a: b is optional", True),
        ("/a: b takes c", "/a: b takes *", True),
        ("/a", "/a: b is optional", True),
        ("/a", "/new: b is required", True),
        ("/a", "/a: b is required", False),
        ("/a: b is optional", "/a: b is required", False),
        ("/a: b takes *", "/a: b takes c", False),
        ("/a: b is string", "/a: b is integer", False),
    ],
)
def test_a_command_may_only_come_to_accept_more(released, today, kept):
    assert (not list(inputs.faults(["/a", released], ["/a", today]))) == kept
