"""A message to be sent, built so that it always fits Discord's limits and is never cut off."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from io import BytesIO
from typing import Any, Self, TypeAlias

import discord

from bot.engine.display import Section
from bot.ui.kit import text

CONTENT_LIMIT = 2000
TITLE_LIMIT = 256
DESCRIPTION_LIMIT = 4096
FIELD_LIMIT = 1024
EMBEDS_LIMIT = 6000
_BLANK = "\u200b"

Widget: TypeAlias = discord.ui.Button[discord.ui.View] | discord.ui.Select[discord.ui.View]


class Tint(IntEnum):
    """The stripe beside a card."""

    PLAIN = 0x5865F2
    FIGHT = 0xE0493E
    GOLD = 0xF0B232
    GOOD = 0x3BA55D
    QUIET = 0x80848E
    GM = 0x9B6BDF


@dataclass(frozen=True, slots=True)
class Upload:
    """A file, with its alt text if it is a picture."""

    name: str
    content: bytes
    alt: str = ""


class Panel:
    """One or more embeds. It takes Markdown, and runs on into another embed whenever one is full."""

    def __init__(self, title: str = "", description: str = "", tint: int = Tint.PLAIN) -> None:
        first, *rest = text.pieces(description, DESCRIPTION_LIMIT) or [""]
        self._tint = tint
        self.embeds = [
            discord.Embed(title=text.clip(title, TITLE_LIMIT) or None, description=first or None, colour=tint)
        ]
        self.embeds += [discord.Embed(description=piece, colour=tint) for piece in rest]
        self.uploads: list[Upload] = []
        self._fields, self._size = 0, len(self.embeds[-1])  # of the last embed, which is slow to measure

    def field(self, name: str, value: str, *, inline: bool = False) -> Self:
        """Add a titled block, unless it is empty."""
        for index, piece in enumerate(text.pieces(value, FIELD_LIMIT)):
            # The spare room is for a footer and an author.
            if self._fields == 25 or self._size + len(piece) > EMBEDS_LIMIT - 800:
                self.embeds.append(discord.Embed(colour=self._tint))
                self._fields = self._size = 0
            heading = (not index and text.clip(name, 256)) or _BLANK
            self.embeds[-1].add_field(name=heading, value=piece, inline=inline)
            self._fields, self._size = self._fields + 1, self._size + len(heading) + len(piece)
        return self

    def sections(self, sections: Iterable[Section]) -> Self:
        """Add what a game describes."""
        for section in sections:
            self.field(text.escape(section.title), "\n".join(map(text.row, section.rows)), inline=section.narrow)
        return self

    def footer(self, plain: str) -> Self:
        """Add small print, which Discord shows without Markdown."""
        self.embeds[-1].set_footer(text=text.clip(text.punctuated(plain), 280) or None)
        return self

    def speaker(self, name: str) -> Self:
        """Put a character's name, as plain text, above it all."""
        self.embeds[0].set_author(name=text.clip(name, 256))
        return self

    def portrait(self, name: str, image: bytes | None) -> Self:
        """Show a fighter's portrait in the corner, if they have one."""
        if image:
            self.uploads.append(Upload("portrait.png", image, f"Portrait of {name}"))
            self.embeds[0].set_thumbnail(url="attachment://portrait.png")
        return self

    def picture(self, upload: Upload | None) -> Self:
        """Show a picture below everything that has been added."""
        if upload:
            self.uploads.append(upload)
            self.embeds[-1].set_image(url=f"attachment://{upload.name}")
        return self

    def post(self, *widgets: Widget | None, content: str = "", pings: Iterable[int] = ()) -> "Post":
        """Make the message. Those in `pings` are named above it, and notified."""
        pinged = tuple(pings)
        content = " ".join(filter(None, (text.mentions(pinged), content)))
        return Post(content, self.embeds, [each for each in widgets if each], self.uploads, pinged)


@dataclass(frozen=True, slots=True)
class Post:
    """Markdown, embeds, buttons and files. Nobody is pinged but those in `pings`."""

    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    widgets: Sequence[Widget] = ()
    uploads: Sequence[Upload] = ()
    pings: Sequence[int] = ()
    reply_to: tuple[int, int] | None = None  # a channel, and the message in it that this answers if it is sent there

    @property
    def digest(self) -> int:
        """A number that changes with anything that a reader would see. A picture counts by its alt text."""
        widgets = [widget.to_component_dict() for widget in self.widgets]
        seen = [self.content, [each.to_dict() for each in self.embeds], widgets, [each.alt for each in self.uploads]]
        return int.from_bytes(hashlib.blake2b(json.dumps(seen).encode(), digest_size=6).digest())

    def split(self) -> list["Post"]:
        """Return as many messages as it takes, with the buttons under the last."""
        if len(self.content) <= CONTENT_LIMIT and len(self.embeds) <= 1:
            return [self]
        parts = [Post(piece, pings=self.pings) for piece in text.pieces(self.content, CONTENT_LIMIT)] or [Post()]
        for embed in self.embeds:
            if len(parts[-1].embeds) == 10 or sum(map(len, parts[-1].embeds)) + len(embed) > EMBEDS_LIMIT:
                parts.append(Post())
            parts[-1] = replace(parts[-1], embeds=[*parts[-1].embeds, embed])
        homes = [next((part for part in parts if part._shows(upload)), parts[-1]) for upload in self.uploads]
        return [
            replace(
                part,
                uploads=[upload for upload, home in zip(self.uploads, homes, strict=True) if home is part],
                widgets=self.widgets if part is parts[-1] else (),
            )
            for part in parts
        ]

    def _shows(self, upload: Upload) -> bool:
        return any(f"attachment://{upload.name}" in (each.image.url, each.thumbnail.url) for each in self.embeds)

    def arguments(self, *, editing: bool = False) -> dict[str, Any]:
        """Return what discord.py's send, or its edit, takes."""
        users = [discord.Object(user_id) for user_id in self.pings[:100]]
        files = [
            discord.File(BytesIO(up.content), up.name, description=text.punctuated(up.alt)[:1024] or None)
            for up in self.uploads
        ]
        return {
            "content": self.content or None,
            "embeds": list(self.embeds),
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False),
            "attachments" if editing else "files": files,
            "view": self._view() if self.widgets or editing else discord.utils.MISSING,
        }

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for widget in self.widgets:
            view.add_item(widget)
        view.stop()  # clicks are routed by their ids, so discord.py need not remember the view
        return view


def say(plain: str, *widgets: Widget) -> Post:
    """Make a message of plain text."""
    return Post(text.worded(plain), widgets=widgets)
