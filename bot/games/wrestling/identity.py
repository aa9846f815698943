"""Who a wrestler is to the crowd: nickname, hometown, theme music, and face or heel. None of it moves a die."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField, TextField
from bot.engine.game import Column
from bot.engine.names import NAME_LIMIT, fold
from bot.games.wrestling.sheet import BILLING_LIMIT, Alignment, Wrestler, WrestlingCareer
from bot.games.wrestling.talent import STYLES

_TEXTS = (
    TextField("nickname", "Nickname", NAME_LIMIT, note="Such as The Last Train Home", required=False),
    TextField("hometown", "Hometown", BILLING_LIMIT, note="Read out after “from”", required=False),
    TextField("theme", "Theme music", BILLING_LIMIT, note="The name of the song", required=False),
)
_ALIGNMENTS = (
    Pick("face", "Face", "The crowd cheers you"),
    Pick("heel", "Heel", "The crowd boos you"),
    Pick("neither", "Neither", "The crowd makes up its own mind"),
)
_SPELLINGS: dict[Alignment, tuple[str, ...]] = {
    "face": ("face", "babyface", "baby face", "tecnico", "tecnica", "good", "hero"),
    "heel": ("heel", "rudo", "ruda", "bad", "villain"),
    "neither": ("neither", "tweener", "neutral", "none"),
}
_QUOTES = {'"': '"', "“": "”", "„": "“", "'": "'", "‘": "’", "«": "»"}


def alignment(sheet: Wrestler) -> Alignment:
    """Return how the crowd takes a wrestler: as their player says, or else by their style."""
    return sheet.alignment or ("heel" if STYLES[sheet.style].villain and not sheet.printed else "neither")


def _align(sheet: Wrestler, typed: str) -> None:
    found = next((key for key, words in _SPELLINGS.items() if fold(typed) in words), None)
    if not found:
        raise Refusal(f"“{typed[:NAME_LIMIT]}” is not an alignment. Write face, heel or neither.")
    sheet.alignment = found


def _bill(field: TextField, sheet: Wrestler, typed: str) -> None:
    """Set a text, without quotation marks around it, since the commentary brings its own."""
    text = typed.strip()
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]:
        text = text[1:-1]
    setattr(sheet, field.key, field.read(text))


_SETTERS: dict[str, Callable[[Wrestler, str], None]] = {field.key: partial(_bill, field) for field in _TEXTS}
_HEADINGS = {
    "nickname": ("nicknames", "moniker"),
    "hometown": ("billedfrom", "hailingfrom", "hailsfrom"),
    "theme": ("thememusic", "themesong", "music", "entrancemusic", "entrancetheme"),
    "alignment": ("faceorheel", "faceheel", "heelface", "heelorface", "disposition"),
}

COLUMNS: dict[str, Column[Wrestler]] = {
    **{
        field.key: Column(
            _SETTERS[field.key],
            f"Optional. {field.label}, for their entrance.",
            attrgetter(field.key),
            _HEADINGS[field.key],
        )
        for field in _TEXTS
    },
    "alignment": Column(_align, "Face, heel or neither.", lambda sheet: sheet.alignment or "", _HEADINGS["alignment"]),
}


def page(sheet: Wrestler) -> Page:
    """Ask for all four."""
    texts = (replace(field, value=getattr(sheet, field.key)) for field in _TEXTS)
    return Page("Identity", (*texts, PickField("alignment", "Face or heel", _ALIGNMENTS, alignment(sheet))), "identity")


def apply(career: WrestlingCareer, answers: Answers) -> None:
    """Apply the answers that differ from the sheet."""
    for field in page(career.sheet).fields:
        if (answer := answers.get(field.key, field.value)) != field.value:
            COLUMNS[field.key](career.sheet, answer)
            career.note(f"{field.label.lower()}: {getattr(career.sheet, field.key) or 'none'}")


def rows(sheet: Wrestler) -> dict[str, str]:
    """Return what has been filled in, by label."""
    found = {field.label: getattr(sheet, field.key) for field in _TEXTS}
    found["Crowd"] = alignment(sheet).capitalize() if sheet.alignment in ("face", "heel") else ""
    return {label: text for label, text in found.items() if text}
