"""Plain text into Discord's Markdown. Whatever comes from a game or a use case passes through `escape`."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.engine.display import Gauge, Value
from bot.engine.story import Line, Tone
from bot.store.matches import Result

_MARKUP = re.compile(
    r"""[\\*~|`\[] | (?<![^\W_])_ | _(?![^\W_])   # an underscore inside a word is harmless
      | <(?=\S) | (?<=:/)/                        # mentions, timestamps, emoji and links
      | ^(?:[>-] | \#(?=\#*\s))                   # quotes, lists and headings""",
    re.MULTILINE | re.VERBOSE,
)
_SUSPECT = re.compile(r"[\\*~|`\[_</@\n]")  # most text has none, and this is far quicker to look for
_OPENERS = (">", "-", "#")  # these count only at the start of a line
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")
_SECOND_STOP = re.compile(r"(?<=\w)(\.|\.{3}|[!?…]+)\.(?=”?(?:$|\s+[^\sa-z]))", re.MULTILINE)
_STYLES = {Tone.HEADING: "### {}", Tone.LOUD: "**{}**", Tone.ASIDE: "> *{}*", Tone.SMALL: "-# {}"}
_EMBEDDED_STYLES = _STYLES | {Tone.HEADING: "**{}**", Tone.SMALL: "*{}*"}
_FORM = {Result.WIN: "W", Result.LOSS: "L", Result.DRAW: "D"}
_BAR = 10


def defuse(text: str) -> str:
    """Keep text from being read as a mention, without changing how it looks."""
    return _MENTION.sub("@\u200b", text)


def escape(text: str) -> str:
    """Make text show exactly as it is."""
    if _SUSPECT.search(text) or text.startswith(_OPENERS):
        return defuse(_MARKUP.sub(r"\\\g<0>", text))
    return text


def punctuated(sentences: str) -> str:
    """Drop the full stop after a name that ends in a stop of its own, such as Good Inc."""
    doubled = ".." in sentences or "!." in sentences or "?." in sentences or "…." in sentences
    return _SECOND_STOP.sub(r"\1", sentences) if doubled else sentences


def worded(sentences: str) -> str:
    """Punctuate and escape the bot's own sentences."""
    return escape(punctuated(sentences))


def prose(written: str) -> str:
    """Keep a player's own Markdown, but show where each link leads. AutoMod does not read what a bot posts."""
    return written.replace("](", "] (")


def byline(player: str) -> str:
    """Say, in plain text, who is behind a character."""
    return f"Played by {player}" if player else ""


def bold(text: str) -> str:
    """Escape text and make it stand out."""
    return f"**{escape(text)}**"


def aside(text: str) -> str:
    """Escape text and set it apart. Discord's small print does not work everywhere in an embed, but italics do."""
    return f"*{worded(text.strip())}*" if text.strip() else ""


def clip(text: str, limit: int) -> str:
    """Shorten text to a limit, with an ellipsis."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def stamp(moment: datetime, style: str = "R") -> str:
    """Write an instant so that each reader sees it in their own time."""
    return f"<t:{int(moment.timestamp())}:{style}>"


def mentions(user_ids: Iterable[int]) -> str:
    """Name users. Only those in a post's `pings` are notified."""
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def bullets(lines: Iterable[str]) -> str:
    """Escape lines into a list."""
    return "\n".join(f"- {worded(line)}" for line in lines)


def dotted(*parts: str) -> str:
    """Join the parts that are not empty."""
    return " · ".join(filter(None, parts))


def form_line(results: Sequence[Result]) -> str:
    """Write the latest results, oldest first."""
    return f"`{''.join([_FORM[result] for result in results])}`" if results else ""


def story(lines: Iterable[Line], *, embedded: bool = True) -> str:
    """Set a passage, with a gap between its paragraphs."""
    text, styles = "", _EMBEDDED_STYLES if embedded else _STYLES
    for line in lines:
        above = text.rpartition("\n")[2]
        snug = above.startswith("###") or (line.tone is Tone.SMALL and not above.startswith(">"))
        text += ("\n" if snug else "\n\n") + styles.get(line.tone, "{}").format(worded(line.text))
    return text.lstrip()


def bar(now: float, full: float, size: int) -> str:
    """Draw a gauge, which is full or empty only when it really is."""
    filled = 0 if now <= 0 else size if now >= full else min(max(round(now * size / full), 1), size - 1)
    return "▰" * filled + "▱" * (size - filled)


def row(entry: Value | Gauge) -> str:
    """Write one row of a section."""
    if isinstance(entry, Value):
        return (
            f"{escape(entry.label)}: **{worded(entry.text)}**"
            if entry.label and entry.text
            else worded(entry.label or entry.text)
        )
    return f"{escape(entry.label)} **{entry.now}/{entry.full}** {bar(entry.now, entry.full, min(_BAR, entry.full))}"


def pieces(text: str, limit: int) -> list[str]:
    """Cut text into pieces within a limit, between lines where it can."""
    found = []
    while len(text) > limit:
        cut = next((at for gap in ("\n\n", "\n", " ") if (at := text.rfind(gap, limit // 2, limit + 1)) > 0), limit)
        found.append(text[:cut])
        text = text[cut:].lstrip()
    return [*found, text] if text else found
