"""Whatever was ever packed can be read."""

from importlib import resources

import pytest

from bot.store import packing

PRIMERS = sorted(file.name for file in (resources.files("bot.store") / "primers").iterdir())


@pytest.mark.parametrize("primer", PRIMERS)
def test_a_stream_is_read_whichever_primer_it_was_packed_against(primer):
    sheet = b'{"weapon":"Hand axe","armour":"Leather armour","shield":"No shield"}'
    assert packing.inflate(packing.deflate(sheet, primer)) == sheet
