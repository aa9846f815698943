"""A .env as people really save it is read, or refused with the cause."""

from pathlib import Path

import pytest

from bot.config import configured
from bot.engine.errors import Refusal


@pytest.fixture
def env(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UNDERCARD_DATABASE", raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(env, encoding):
    env.write_text("UNDERCARD_DATABASE=Solène.db\n", encoding=encoding)
    with pytest.raises(Refusal, match=r"\.env is not in UTF-8"):
        configured()


def test_backslashes_between_double_quotes_are_named(env):
    env.write_text(r'UNDERCARD_DATABASE="C:\bots\new"')
    with pytest.raises(Refusal, match="double quotes"):
        _ = configured().database


@pytest.mark.parametrize("written", [r"C:\bots\new", r"'C:\bots\new'"])
def test_a_windows_path_is_otherwise_read_as_written(env, written):
    env.write_text(f"UNDERCARD_DATABASE={written}\r\n", encoding="utf-8-sig")
    assert configured().database == Path(r"C:\bots\new")
