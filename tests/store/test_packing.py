"""Whatever was ever packed can be read."""

import zlib
from importlib import resources

import pytest

from bot.store import packing

PRIMERS = sorted(file.name for file in (resources.files("bot.store") / "primers").iterdir())


@pytest.mark.parametrize("primer", PRIMERS)
def test_a_stream_is_read_whichever_primer_it_was_packed_against(primer):
    sheet = b'{"weapon":"Hand axe","armour":"Leather armour","shield":"No shield"}'
    assert packing.inflate(packing.deflate(sheet, primer)) == sheet


def test_a_stream_that_is_cut_short_or_fails_its_checksum_is_not_read():
    stream = packing.deflate(b'{"weapon":"Hand axe","armour":"Leather armour","shield":"No shield"}')
    for spoiled in [*(stream[:length] for length in range(6, len(stream))), stream[:-1] + bytes([stream[-1] ^ 1])]:
        with pytest.raises(zlib.error):
            packing.inflate(spoiled)
