from importlib import import_module

import pytest

pytest.register_assert_rewrite(*(f"tests.league.histories.{name}" for name in ("promises", "recount", "rumbles")))
for name in ("events", "rumbles"):  # so that a seed has the same moves whichever tests are collected
    import_module(f"tests.league.histories.{name}")
