import io

import pytest
from PIL import ExifTags, Image

from bot.engine.errors import Refusal
from bot.ui.pictures.portrait import shrink
from tests.support import hostile


def test_a_very_thin_picture_is_refused():
    with pytest.raises(Refusal, match="16,384 pixels wide or high"):
        shrink(hostile.thin_png(16_385))


def test_a_webp_has_a_lower_limit():
    with pytest.raises(Refusal, match=r"WebP can have up to 12\.5 million"):
        shrink(hostile.plain_picture("WEBP", (3600, 3600), lossless=True, method=0))


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "P"), ("PNG", "RGBA")])
def test_a_large_picture_on_its_side_comes_out_upright_and_with_no_seams(kind, mode):
    image, exif, file = Image.new("RGB", (1101, 1099), "blue"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, 550, 1099))
    exif[ExifTags.Base.Orientation] = 6  # the left side is the top
    image.convert(mode).save(file, kind, exif=exif)

    small = Image.open(io.BytesIO(shrink(file.getvalue())))
    assert (small.size, small.getextrema()[3], dict(small.getexif())) == ((256, 256), (255, 255), {})
    assert small.getpixel((250, 5))[0] > 240 < small.getpixel((5, 250))[2]
