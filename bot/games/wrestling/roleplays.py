"""Promos and the other ways to earn by writing."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.engine.careers import RoleplayKind
from bot.engine.forms import Answers, Pick, PickField
from bot.games.wrestling import push
from bot.games.wrestling.payday import earn
from bot.games.wrestling.sheet import Product, WrestlingCareer
from bot.games.wrestling.weeks import CYCLE, day

GRADE_MONEY = {
    "A": 500, "A-": 450, "B+": 450, "B": 400, "B-": 300, "C+": 300,
    "C": 250, "C-": 150, "D+": 150, "D": 100, "D-": 50, "F": 0,
}  # fmt: skip
MENTION = 250
PUSH_AWARDS = (0, 10, 20, 30, 50, 100)


@dataclass(frozen=True)
class Gig:
    """A kind of roleplay. It pays `times` the money of its grade, and at least `least`."""

    label: str
    note: str
    level: int = 1
    times: int = 1
    least: int = 0
    approval: bool = True

    def pay(self, grade: str) -> int:
        """Return what a grade pays."""
        return max(GRADE_MONEY[grade] * self.times, self.least)


GIGS = {
    "promo": Gig("Promo", "Talk your way up the card", approval=False),
    "merchandise": Gig("Merchandise", "Pitch a product line; it sells for four weeks"),
    "commercial": Gig("League commercial", "Sell the league's own goods", level=4, approval=False),
    "outside-commercial": Gig("Outside commercial", "Sell something beyond wrestling", level=5, times=2),
    "mention": Gig("Media mention", "Mention a guest spot in the media", level=5, times=0, least=MENTION),
    "appearance": Gig("Media appearance", "Write a guest spot out as a scene", level=5, times=3, least=MENTION),
    "commentary": Gig("Commentary", "Call one match from the booth"),
    "card-commentary": Gig("Card commentary", "Call a whole card from the booth", times=2),
}


def kinds(career: WrestlingCareer) -> list[RoleplayKind]:
    """List every kind, with what the GM fills in."""
    settings = career.settings
    silence = {"grade": settings.default_grade, "push": "0"}
    return [
        RoleplayKind(
            key,
            gig.label,
            gig.note,
            _gate(career, gig),
            _verdict(career, key),
            settings.grading_hours,
            silence if settings.auto_approve or not gig.approval else None,
        )
        for key, gig in GIGS.items()
    ]


def _gate(career: WrestlingCareer, gig: Gig) -> str:
    if career.sheet.push_level >= gig.level:
        return ""
    needed, now = push.NUMERALS[gig.level - 1], push.NUMERALS[career.sheet.push_level - 1]
    return f"That takes push level {needed}, and {career.name} is at {now}. Win matches and cut promos to rise."


def _verdict(career: WrestlingCareer, key: str) -> tuple[PickField, ...]:
    gig = GIGS[key]
    awards = tuple(
        Pick(str(points), push.points_text(points, signed=True) if points else "None") for points in PUSH_AWARDS
    )
    award = PickField("push", "Push points", awards, "0")
    if not gig.times:
        return (award,)
    scale = " × push level × 2" if key == "merchandise" else ""
    grades = tuple(Pick(g, g, career.settings.cash(gig.pay(g)) + scale if career.currency else "") for g in GRADE_MONEY)
    return PickField("grade", "Grade", grades, career.settings.default_grade), award


def post(career: WrestlingCareer, key: str) -> bool:
    """Count a roleplay against the week's limit, in the week in which it was written."""
    written, limit = career.sheet.week.roleplays, career.settings.weekly_roleplays
    if limit and written.get(key, 0) >= limit:
        career.note(f"posted for fun: the limit on graded roleplays of this kind is {limit} a week")
        return False
    written[key] = written.get(key, 0) + 1
    return True


def reject(career: WrestlingCareer, key: str, written_on: date) -> None:
    """Give back the place that a roleplay took in the week's limit, unless that week is over."""
    written, monday = career.sheet.week.roleplays, career.today - timedelta(career.today.weekday())
    if written_on >= monday and written.get(key):
        written[key] -= 1
        career.note("a rewrite will count this week")


def judge(career: WrestlingCareer, key: str, verdict: Answers) -> None:
    """Pay for a grade, and add any push."""
    gig, grade = GIGS[key], verdict.get("grade", career.settings.default_grade)
    career.note(f"graded {grade}" if gig.times else "approved")
    if key != "merchandise":
        earn(career, gig.pay(grade), key.replace("-", " "), f"grade {grade}" if gig.times else "")
    elif career.currency and gig.pay(grade):
        career.sheet.products.append(Product(due=career.today + CYCLE, grade_money=gig.pay(grade)))
        career.note(f"on sale, and pays on {day(career.today + CYCLE)}")
    with push.reported(career):
        push.add_points(career.sheet, int(verdict.get("push", 0)))
