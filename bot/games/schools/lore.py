"""What the benches remember: the last meeting, the old wound, the new sword and the title's past."""

from collections.abc import Iterator

from bot.engine import angles
from bot.engine.angles import Angle
from bot.engine.story import Line, Narrator, Tone
from bot.games.schools.sheet import SchoolBout


def _say(bout: SchoolBout, narrator: Narrator, angle: Angle, **more: object) -> str:
    a, b = (bout.entrants[seat].person for seat in (angle.a, angle.b))
    return narrator.say(angle.deck, a=a, b=b, **{**angle.facts, **more})


def _scars(bout: SchoolBout) -> Iterator[Angle]:
    for seat, entrant in enumerate(bout.entrants):
        sheet = entrant.sheet
        marks = {"one-armed": sheet.arms_lost == 1, "one-legged": sheet.legs_lost == 1, "hurt": sheet.wounds}
        if not bout.settings.gear.races[sheet.race].natural:
            yield from (Angle(topic, seat, seat) for topic, true in marks.items() if true)


def _talking_point(bout: SchoolBout, narrator: Narrator) -> Iterator[str]:
    angle, arms = angles.before(bout, narrator.dice, narrator.book), bout.settings.gear.arms
    if angle and angle.topic != "changed":
        yield _say(bout, narrator, angle)
    elif angle and (old := arms.get(str(angle.facts["old"]))):
        new = arms[bout.entrants[angle.a].sheet.trademark]
        if old.noun != new.noun:
            yield _say(bout, narrator, angle, old=old.noun, weapon=new.noun)


def before(bout: SchoolBout, narrator: Narrator) -> list[Line]:
    """Word what is true of this fight alone."""
    if not bout.lore:
        return []
    scars = list(_scars(bout)) if bout.lore.pasts else []
    found = [*angles.of_the_title(bout), *([narrator.dice.pick(scars)] if scars else [])]
    words = [*(_say(bout, narrator, angle) for angle in found), *_talking_point(bout, narrator)]
    return [Line(" ".join(words), Tone.ASIDE)] if words else []


def after(bout: SchoolBout, narrator: Narrator, side: int) -> list[Line]:
    """Word what a side's win means."""
    angle = angles.after(bout, side, narrator.book)
    return [Line(_say(bout, narrator, angle), Tone.ASIDE)] if angle else []
