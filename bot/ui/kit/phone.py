"""How tall a card is on a phone of 390 by 720, estimated so that a page can be cut to fit."""

from collections.abc import Sequence
from textwrap import TextWrapper

ROOM = 590  # pixels left under the sender's name and a card's title
_COLUMNS, _LINE = 36, 19  # characters across a card, and pixels down a line
_ACROSS, _LETTER, _PADDING, _ROW = 300, 7.5, 42, 40  # pixels, of buttons
_wrap = TextWrapper(_COLUMNS).wrap


def _wrapped(line: str) -> int:
    """Count the lines that one becomes."""
    return 1 if len(line.expandtabs()) <= _COLUMNS else len(_wrap(line)) or 1


def text_height(markdown: str) -> int:
    """Return the pixels that a card's text takes."""
    return _LINE * sum(map(_wrapped, markdown.replace("*", "").split("\n")))


def buttons_height(labels: Sequence[str]) -> int:
    """Return the pixels that buttons take. They come in rows of five, each of which wraps."""
    rows, used = 0, 0.0
    for number, label in enumerate(labels):
        width = _PADDING + _LETTER * len(label)
        if number % 5 == 0 or used + width > _ACROSS:
            rows, used = rows + 1, 0
        used += width
    return _ROW * rows
