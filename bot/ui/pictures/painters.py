"""Which painter paints which kind of picture."""

import importlib
from collections.abc import Callable

from bot.engine.display import Picture


def paint(picture: Picture) -> bytes:
    """Return a picture as a PNG. Pillow is imported here, so that only the worker ever loads it."""
    painter: Callable[[Picture], bytes] = importlib.import_module(f"bot.ui.pictures.{picture.painter}").paint
    return painter(picture)


def shrink_portrait(upload: bytes) -> bytes:
    """Return an uploaded picture as a small PNG."""
    from bot.ui.pictures.portrait import shrink

    return shrink(upload)
