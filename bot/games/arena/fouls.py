"""Drugs and fouls: what there is, who may try it, and the chance of being caught. The source only names them."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from bot.engine.fights import Kind
from bot.games.arena.events import Draught, Trick
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import ArenaBout, Faction, Gladiator


class Offence(StrEnum):
    """What the stewards try."""

    DRUG = "drug"
    FOUL = "foul"
    REFUSAL = "refusal"


class Recipe(NamedTuple):
    """A drug, and what it adds to attributes for one fight."""

    name: str
    boosts: dict[str, int]

    @property
    def effect(self) -> str:
        """The boosts in words."""
        return " and ".join(f"+{points} {key.capitalize()}" for key, points in self.boosts.items())


RECIPES: dict[Draught, Recipe] = {
    "bulls_blood": Recipe("Bull's blood", {"strength": 5}),
    "hares_foot": Recipe("Hare's foot", {"tactics": 6}),
    "poppy_milk": Recipe("Poppy milk", {"endurance": 5, "willpower": 4}),
}
PRICE = 20
BLINDED = 2  # off attacks and parries
BLIND_EXCHANGES = 2
LOW_BLOW = 3  # Fatigue
TRICKS: dict[Trick, tuple[str, str]] = {
    "sand": ("Sand in the eyes", f"They attack and parry at −{BLINDED} for {BLIND_EXCHANGES} exchanges"),
    "low_blow": ("Low blow", f"They lose {LOW_BLOW} Fatigue"),
}
REFUSAL_MARGIN = 8  # and a d6
DEADLY_TYPE = "blood"

RISKS = {Offence.DRUG: 20, Offence.FOUL: 20, Offence.REFUSAL: 60}  # percent
RISK_PER_SUSPICION = 5
WATCHED = 15  # more, against Good Inc.
MOST_RISK = 95
SUSPICION_GAINED = 2
DAYS_BANNED = 10
DAYS_BANNED_FOR_REFUSAL = 21
JUSTICE_FANS = 2


class Creed(NamedTuple):
    """How a faction stands to cheating."""

    motto: str  # 100 characters at most
    fans: int  # for a drug, a foul or both
    refusal_fans: int
    clean_win_fans: int = 0
    foiling_fans: int = 0  # for a clean win over a cheat
    risks: tuple[int, int, int] = (0, 0, 0)  # added, by `Offence`
    price: int = PRICE
    fading: int = 1  # Suspicion lost by a clean fight
    ban_share: float = 1
    keeps_purse: bool = False


CREEDS = {
    Faction.NEWBIES: Creed(
        "A drug or a foul costs 1 fan. Its ban is halved, since you may not know better", -1, -5, ban_share=0.5
    ),
    Faction.GOOD_GUYS: Creed(
        "Cheating costs 4 fans, but wins 2 against a cheat. Beating one cleanly wins 2", -4, -12, foiling_fans=2
    ),
    Faction.BAD_BOYS: Creed(
        "Cheating wins 2 fans, and fouls are 5% safer. Refusing a surrender costs 4", 2, -4, risks=(0, -5, 0)
    ),
    Faction.NEUTRALS: Creed(
        "Fans shrug. Drugs are half price, and you keep your purse if caught", 0, -6, price=PRICE // 2, keeps_purse=True
    ),
    Faction.LONERS: Creed(
        "Cheating costs 1 fan. Nobody can tell on you: drugs are 5% safer, and Suspicion fades twice as fast",
        -1,
        -3,
        risks=(-5, 0, 0),
        fading=2,
    ),
    Faction.GOOD_INC: Creed(
        "Never cheats. A win brings 1 more fan, and cheating against you is 15% riskier", 0, 0, clean_win_fans=1
    ),
    Faction.TRUE_EVIL: Creed(
        "Cheating wins 3 fans, refusing a surrender 8, and a clean win costs 1. All is 5% riskier",
        3,
        8,
        clean_win_fans=-1,
        risks=(5, 5, 5),
    ),
}


def may_cheat(bout: ArenaBout, seat: int) -> bool:
    """Tell whether what a gladiator has planned counts. The house fights clean."""
    entrant = bout.entrants[seat]
    return bout.settings.fouls and entrant.kind is Kind.PLAYER and entrant.sheet.faction is not Faction.GOOD_INC


def can_kill(rules: Rules, fight_type: str) -> bool:
    """Tell whether a refused surrender may take the last Wound, in a fight that both sides chose."""
    return rules.fouls and rules.death != "off" and fight_type == DEADLY_TYPE


def risk(sheet: Gladiator, offences: Collection[Offence], *, watched: bool = False) -> int:
    """Return the percent chance of being caught for all that was done in one fight."""
    skill = dict(zip(Offence, CREEDS[sheet.faction].risks, strict=True))
    deeds = sum(RISKS[offence] + skill[offence] for offence in offences)
    return min(deeds + RISK_PER_SUSPICION * sheet.suspicion + (WATCHED if watched else 0), MOST_RISK)


def days_banned(sheet: Gladiator, offences: Collection[Offence]) -> int:
    """Return the length of the suspension for one who is caught."""
    if Offence.REFUSAL in offences:
        return DAYS_BANNED_FOR_REFUSAL
    return round(DAYS_BANNED * CREEDS[sheet.faction].ban_share)
