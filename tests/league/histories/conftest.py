import pytest

pytest.register_assert_rewrite(*(f"tests.league.histories.{name}" for name in ("promises", "recount", "rumbles")))
