"""Making an uploaded picture small and safe."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from bot.engine.errors import Refusal

SIDE = 256
MOST_PIXELS = 25_000_000


def shrink(upload: bytes) -> bytes:
    """Return a square PNG with none of the original's metadata."""
    too_large = f"A portrait can have up to {MOST_PIXELS // 10**6} million pixels. Send a smaller one."
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(upload), formats=("PNG", "JPEG", "WEBP", "GIF")) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(too_large)
            image.draft("RGB", (SIDE * 2, SIDE * 2))
            small = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.3))
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("I cannot read that as a picture. Send a PNG, JPEG, WebP or GIF.") from None
    small.info.clear()
    file = BytesIO()
    small.save(file, "PNG")
    return file.getvalue()
