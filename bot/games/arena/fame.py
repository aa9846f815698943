"""Fan-Factor, and the posts in character that earn it."""

from bot.engine.careers import RoleplayKind
from bot.engine.figures import signed
from bot.engine.forms import Answers, Pick, PickField
from bot.engine.game import Roleplays
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import MOST_FANS, ArenaBout, ArenaCareer, Faction, Gladiator

FANS_FOR_A_FACTION = 10
INTERVIEW_FEE = 10
CHAMPION_INTERVIEW_FEE = 15

_REWARD = PickField(
    "fans",
    "Fan-Factor",
    tuple(Pick(str(fans), signed(fans) if fans else "No change") for fans in (5, 4, 3, 2, 1, 0, -1, -2)),
    value="1",
    note="What the post does for the gladiator's standing with the fans",
)


def change_fans(career: ArenaCareer, change: int) -> None:
    """Move Fan-Factor, within 0 to 100."""
    sheet, before = career.sheet, career.sheet.fans
    sheet.fans = min(max(before + change, 0), MOST_FANS)
    if sheet.fans != before:
        career.note(f"{signed(sheet.fans - before)} Fan-Factor")
    if sheet.faction is Faction.NEWBIES and before < FANS_FOR_A_FACTION <= sheet.fans:
        career.note("can now join a faction with /fighter edit")


def mixes_factions(bout: ArenaBout, side: int) -> bool:
    """Tell whether a team is drawn from two factions. A Newbie has none."""
    return len({bout.entrants[seat].sheet.faction for seat in bout.seats(side)} - {Faction.NEWBIES}) > 1


def interview_fee(career: ArenaCareer) -> int:
    """Return what an interview pays. The first contender counts as a title holder."""
    return CHAMPION_INTERVIEW_FEE if career.belt or career.contender else INTERVIEW_FEE


def _kinds(career: ArenaCareer) -> list[RoleplayKind]:
    uninvited = f"Nobody has asked {career.name} for an interview. Invitations come with Monday's random events."
    return [
        RoleplayKind("roleplay", "Roleplay", "Boast, insult or challenge. The GM may award fans", verdict=(_REWARD,)),
        RoleplayKind(
            "interview",
            "Interview",
            f"By invitation. Pays {interview_fee(career)} gold, and may win fans",
            closed="" if career.sheet.interview else uninvited,
            verdict=(_REWARD,),
            fallback={"fans": "1"},
        ),
    ]


def _post(career: ArenaCareer, kind: str) -> bool:
    if kind == "interview" and career.sheet.interview:
        career.sheet.interview = False
        career.earn(interview_fee(career), "interview")
    return True


def _judge(career: ArenaCareer, _kind: str, verdict: Answers) -> None:
    change_fans(career, int(verdict["fans"]))


ROLEPLAYS: Roleplays[Gladiator, Rules] = Roleplays(_kinds, _post, _judge)
