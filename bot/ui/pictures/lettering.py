"""The font, and what is written in place of the characters that it lacks."""

import unicodedata
from functools import cache, lru_cache
from importlib import resources

from anyascii import anyascii
from PIL import ImageFont

_NO_CHARACTER = "\U0010ffff"


@cache
def font(size: int, *, bold: bool) -> ImageFont.FreeTypeFont:
    """Return the font of every picture."""
    face = "Semibold" if bold else "Regular"
    file = resources.files("font_source_sans_pro") / "files" / f"SourceSansPro-{face}.ttf"
    return ImageFont.truetype(str(file), size)


def _has(char: str) -> bool:
    """Pillow cannot list a font's characters, but it draws the same box for all that are missing."""
    faces = (font(16, bold=bold) for bold in (False, True))
    return all(bytes(face.getmask(char)) != bytes(face.getmask(_NO_CHARACTER)) for face in faces)


@lru_cache(maxsize=4096)
def _stand_in(char: str) -> str:
    if not char.isprintable():
        return " " if char.isspace() else ""
    plain = unicodedata.normalize("NFKC", char)
    return next((text for text in (char, plain) if all(map(_has, text))), None) or anyascii(char)


def legible(text: str) -> str:
    """Respell text in characters that the font has: decorative letters as plain ones, and other scripts in Latin."""
    if text.isascii() and text.isprintable():
        return text
    spelled = "".join(map(_stand_in, unicodedata.normalize("NFC", text)))
    return spelled if spelled.strip() else "?"
