"""Writing people's text into a workbook."""

import re
from typing import Any

_FORMULA_SIGNS = ("=", "+", "-", "@")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def keep_as_text(cell: Any, text: str) -> None:
    """Fill an openpyxl cell with text that stays text, whatever it starts with."""
    cell.value = _LIKE_AN_ESCAPE.sub("_x005F_", storable(text))
    cell.data_type = "s"
    if text.lstrip().startswith(_FORMULA_SIGNS):
        cell.quotePrefix = True  # even when the cell is edited


def storable(text: str) -> str:
    """Drop the characters that no workbook can hold."""
    return _NOT_XML.sub("", text)
