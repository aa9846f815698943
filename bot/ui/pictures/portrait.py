"""Making an uploaded picture small and safe."""

import struct
import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from bot.engine.errors import Refusal

SIDE = 256
MOST_PIXELS = 25_000_000
MOST_WEBP_PIXELS = 12_500_000  # its decoder holds four copies
LONGEST_SIDE = 16_384  # each row costs memory, however narrow it is

_TOO_MANY = f"A portrait can have up to {MOST_PIXELS // 10**6} million pixels. Send a smaller one."
_BAND = 32  # rows of the reduced picture


def _require_modest(image: Image.Image) -> None:
    """Judge a picture by its header, before any of it is decoded."""
    if image.width * image.height > MOST_PIXELS:
        raise Refusal(_TOO_MANY)
    if image.format == "WEBP" and image.width * image.height > MOST_WEBP_PIXELS:
        raise Refusal(f"A WebP can have up to {MOST_WEBP_PIXELS / 10**6} million pixels. Send a smaller one.")
    if max(image.size) > LONGEST_SIDE:
        raise Refusal(f"A portrait can be up to {LONGEST_SIDE:,} pixels wide or high. Crop it, and send it again.")


def _reduced(image: Image.Image) -> Image.Image:
    """Return a picture upright, in RGBA and at about twice the size wanted. In bands, it is never copied whole."""
    image.draft("RGB", (SIDE * 2, SIDE * 2))
    factor = max(1, min(image.size) // (SIDE * 2), max(image.size) // (SIDE * 8))
    small = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, _BAND * factor):
        band = image.crop((0, top, image.width, min(top + _BAND * factor, image.height)))
        small.paste(band.convert("RGBA").reduce(factor), (0, top // factor))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(small)


def shrink(upload: bytes) -> bytes:
    """Return a square PNG with none of the original's metadata."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(upload), formats=("PNG", "JPEG", "WEBP", "GIF")) as image,
        ):
            _require_modest(image)
            small = ImageOps.fit(_reduced(image), (SIDE, SIDE), centering=(0.5, 0.3))
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY) from None
    except (OSError, ValueError, SyntaxError, struct.error):
        raise Refusal("I cannot read that as a picture. Send a PNG, JPEG, WebP or GIF.") from None
    small.info.clear()
    file = BytesIO()
    small.save(file, "PNG")
    return file.getvalue()
