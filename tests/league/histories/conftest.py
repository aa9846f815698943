import pytest

pytest.register_assert_rewrite("tests.league.histories.promises", "tests.league.histories.recount")
