"""A fight's story, as it is told and as it is read back, and the dice behind it."""

from dataclasses import replace

from bot.engine.story import Tone
from bot.league.core.context import Visit
from bot.league.core.notices import Story
from bot.league.fights import records
from bot.league.fights.records import Chapter
from bot.ui.delivery.mail import painted, renders
from bot.ui.kit.controls import control, pager
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, byline, escape, pieces, prose, story, worded

PAGE_LENGTH = 3500
NARRATOR = "The GM"


@renders(Story)
async def passage(who: Visit, notice: Story) -> Post:
    """Post part of a story: under a character's name when it is their move, and else as plain narration."""
    scene = (
        await painted(who, await records.picture(who, notice.match_id, notice.scene))
        if notice.scene is not None
        else None
    )
    if notice.boxed:
        return Panel("", story(notice.lines), Tint.FIGHT).post()
    if not notice.speaker_id and not notice.prose:
        return Post(story(notice.lines, embedded=False), uploads=[scene] if scene else [])
    words = prose(notice.prose) or story(line for line in notice.lines if line.tone is Tone.PROSE)
    effect = story(line for line in notice.lines if line.tone is not Tone.PROSE)
    panel = Panel("", words or effect, Tint.FIGHT if notice.speaker_id else Tint.GM).field("", effect if words else "")
    if not notice.speaker_id:
        return panel.speaker(NARRATOR).post()
    name, likeness = await records.speaker_in(who, notice.match_id, notice.speaker_id)
    if notice.reply_to:  # the post above has the character's face already
        panel.footer(byline(likeness.fighter.owner_name)).speaker(name)
        return replace(panel.picture(scene).post(), reply_to=notice.reply_to)
    panel.footer(byline(likeness.fighter.owner_name) if notice.prose else "")
    return panel.speaker(name).portrait(name, likeness.portrait).picture(scene).post()


def _chapter(chapter: Chapter) -> str:
    speaker = bold(chapter.speaker or NARRATOR) if chapter.speaker or chapter.prose else ""
    return "\n".join(filter(None, (speaker, prose(chapter.prose), story(chapter.lines))))


def _page(title: str, body: str, page: int) -> tuple[Panel, int, bool]:
    pages = pieces(body, PAGE_LENGTH) or ["There is nothing to show."]
    page = min(page, len(pages) - 1)
    place = f"Page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    panel = Panel(escape(title), pages[page], Tint.FIGHT).footer(place)
    return panel, page, page + 1 < len(pages)


@control("story")
async def read_story(interaction: Interaction, match_id: int, page: int) -> None:
    """Read a match's story. Page -1 opens it in a message of its own."""
    headline, chapters = await records.story(visit(interaction), match_id)
    panel, at, more = _page(headline, "\n\n".join(map(_chapter, chapters)), max(page, 0))
    await reply(interaction, panel.post(*pager(lambda n: read_story(match_id, n), at, more=more)), new=page < 0)


@control("dice")
async def read_dice(interaction: Interaction, match_id: int, page: int) -> None:
    """Read a match's rolls. Page -1 opens them in a message of their own."""
    headline, rolls = await records.rolls(visit(interaction), match_id)
    panel, at, more = _page(f"The dice: {headline}", "\n".join(map(worded, rolls)), max(page, 0))
    await reply(interaction, panel.post(*pager(lambda n: read_dice(match_id, n), at, more=more)), new=page < 0)
