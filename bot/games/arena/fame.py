"""Fan-Factor, and the posts in character that earn it."""

from datetime import timedelta

from bot.engine.careers import Fate, RoleplayKind
from bot.engine.figures import signed
from bot.engine.forms import Answers, Pick, PickField
from bot.engine.game import Roleplays
from bot.games.arena.script import FAN_FACTOR, INTERVIEW, SCRIPT
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import MOST_FANS, ArenaBout, ArenaCareer, Faction, Gladiator

FANS_FOR_A_FACTION = 10
DAYS_TO_CHOOSE = 7
INTERVIEW_FEE = 10
CHAMPION_INTERVIEW_FEE = 15

_REWARDS = tuple(Pick(str(fans), signed(fans) if fans else "No change") for fans in (5, 4, 3, 2, 1, 0, -1, -2))


def fan_factor(rules: Rules) -> str:
    """Return what a league calls Fan-Factor."""
    return SCRIPT.called(FAN_FACTOR, rules.world)


def interview(rules: Rules) -> str:
    """Return what a league calls an interview, as a label."""
    return SCRIPT.called(INTERVIEW, rules.world)


def an_interview(rules: Rules) -> str:
    """Return the same for the middle of a sentence."""
    word = interview(rules).lower()
    return f"{'an' if word[0] in 'aeiou' else 'a'} {word}"


def change_fans(career: ArenaCareer, change: int, *, press: bool = True) -> None:
    """Move Fan-Factor, within 0 to 100. Without `press`, the caller is left to `press_to_choose`."""
    sheet, before = career.sheet, career.sheet.fans
    sheet.fans = min(max(before + change, 0), MOST_FANS)
    if sheet.fans != before:
        career.note(f"{signed(sheet.fans - before)} {fan_factor(career.settings)}")
    if press and (before < FANS_FOR_A_FACTION) != (sheet.fans < FANS_FOR_A_FACTION):
        press_to_choose(career)


def must_choose(sheet: Gladiator) -> bool:
    """Tell whether a Newbie has enough fans to have to pick a side."""
    return sheet.faction is Faction.NEWBIES and sheet.fans >= FANS_FOR_A_FACTION


def press_to_choose(career: ArenaCareer) -> None:
    """Give a Newbie who has fans a week to choose a faction. One who lets it pass is taken for a Neutral."""
    sheet, neutrals = career.sheet, Faction.NEUTRALS.called(career.settings)
    if not must_choose(sheet):
        sheet.choose_by = None
    elif career.fate is not Fate.ALIVE:
        return
    elif sheet.choose_by is None:
        sheet.choose_by = career.today + timedelta(DAYS_TO_CHOOSE)
        career.note(f"must join a faction with /fighter edit within {DAYS_TO_CHOOSE} days, or be one of the {neutrals}")
    elif sheet.choose_by <= career.today:
        sheet.faction, sheet.choose_by = Faction.NEUTRALS, None
        career.note(f"chose no faction, and so is one of the {neutrals}")


def mixes_factions(bout: ArenaBout, side: int) -> bool:
    """Tell whether a team is drawn from two factions. The Newbies are one, except in a match of edition 1."""
    factions = {bout.entrants[seat].sheet.faction for seat in bout.seats(side)}
    return len(factions - {Faction.NEWBIES} if bout.told_before(2) else factions) > 1


def interview_fee(career: ArenaCareer) -> int:
    """Return what an interview pays. The first contender counts as a title holder."""
    return CHAMPION_INTERVIEW_FEE if career.belt or career.contender else INTERVIEW_FEE


def _kinds(career: ArenaCareer) -> list[RoleplayKind]:
    rules, note = career.settings, "What the post does for the gladiator's standing with the fans"
    reward = PickField("fans", fan_factor(rules), _REWARDS, value="1", note=note)
    source = "Monday's random events" if rules.random_events else "random events, which this league has turned off"
    uninvited = f"Nobody has asked {career.name} for {an_interview(rules)}. Invitations come with {source}."
    kinds = [
        RoleplayKind("roleplay", "Roleplay", "Boast, insult or challenge. The GM may award fans", verdict=(reward,)),
        RoleplayKind(
            "interview",
            interview(rules),
            f"By invitation. Pays {rules.money(interview_fee(career))}, and may win fans",
            closed="" if career.sheet.interview else uninvited,
            verdict=(reward,),
            fallback={"fans": "1"},
        ),
    ]
    return kinds[::-1] if career.sheet.interview else kinds


def _post(career: ArenaCareer, kind: str) -> bool:
    if kind == "interview" and career.sheet.interview:
        career.sheet.interview = False
        career.earn(interview_fee(career), interview(career.settings).lower())
    return True


def _judge(career: ArenaCareer, _kind: str, verdict: Answers) -> None:
    change_fans(career, int(verdict["fans"]))


ROLEPLAYS: Roleplays[Gladiator, Rules] = Roleplays(_kinds, _post, _judge)
