import pytest

from bot.engine.errors import Refusal
from bot.engine.sheet_files import SheetFile
from tests.support.hostile import dotted_key

FILE = SheetFile(20_000)


@pytest.mark.parametrize("part", ["a.", "a . ", '"".', "'#'.", '"\\"".', "-\t."])
@pytest.mark.parametrize("form", ["{}", "[{}]", "x = {{{}}}"])
def test_a_key_of_many_parts_is_refused_before_it_is_parsed(part, form):
    with pytest.raises(Refusal, match="nested too deeply"):
        FILE.parse(form.format(dotted_key(17, part)))


def test_ordinary_dots_are_read():
    text = f'# {"." * 80}\noffense.level1 = "W.A.R. Machine... no. 1"\npush = [{"0.5, " * 30}]'
    assert FILE.parse(text)["offense"] == {"level1": "W.A.R. Machine... no. 1"}


def test_a_number_too_long_to_write_out_is_refused():
    with pytest.raises(Refusal, match="far too long"):
        FILE.parse("weight = 0x" + "f" * 4000)
