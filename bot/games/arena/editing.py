"""Changing style, faction and the names of special moves."""

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField, TextField
from bot.engine.game import Editor
from bot.engine.names import counted, fold
from bot.games.arena.fame import FANS_FOR_A_FACTION, change_fans, fan_factor
from bot.games.arena.fouls import CREEDS
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import MOVE_LIMIT, ArenaCareer, Faction, Gladiator, Style

FIGHTS_BETWEEN_STYLES = 2
FIGHTS_TO_FIX_MOVES = 2

STYLES = (
    Pick(Style.DEFENSIVE, "Defensive", "+1 to parries, −1 to attacks"),
    Pick(Style.NORMAL, "Normal", "Neither bonus nor penalty"),
    Pick(Style.AGGRESSIVE, "Aggressive", "+1 to attacks, −1 to parries"),
)
_CREEDS = {
    Faction.GOOD_GUYS: "Fight fair, and for the right",
    Faction.BAD_BOYS: "Fight dirty, and enjoy it",
    Faction.NEUTRALS: "In it for the money or the fame",
    Faction.LONERS: "On nobody's side but their own",
    Faction.GOOD_INC: "Zealots of virtue",
    Faction.TRUE_EVIL: "Zealots of cruelty",
}


def moves_page(offensive: str, defensive: str) -> Page:
    """Ask for the names of the two special moves."""
    note = "Its name is fixed from the second fight on"
    return Page(
        "Special moves",
        (
            TextField("offensive_move", "Offensive special move", MOVE_LIMIT, offensive, note),
            TextField("defensive_move", "Defensive special move", MOVE_LIMIT, defensive, note),
        ),
        "special moves",
    )


def twin_moves(offensive: str, defensive: str) -> list[str]:
    """Object to two special moves that the story could not tell apart."""
    same = fold(offensive) == fold(defensive)
    return [f"Both special moves would be called {offensive}. Give each a name of its own."] if same else []


def _style_lock(career: ArenaCareer) -> str:
    if career.committed:
        return "Style is fixed once a challenge is made or accepted. Change it after the fight."
    if wait := career.sheet.style_wait:
        return f"Style can change again after {counted(wait, 'more fight')}."
    return ""


def _faction_lock(career: ArenaCareer) -> str:
    fans = career.sheet.fans
    if career.sheet.faction is Faction.NEWBIES and fans < FANS_FOR_A_FACTION:
        needed = f"{fan_factor(career.settings)} {FANS_FOR_A_FACTION}"
        return f"Joining a faction takes {needed}, not {fans}. Win fans by fights and roleplays."
    return ""


def _pages(career: ArenaCareer) -> list[Page]:
    sheet = career.sheet
    style_note = _style_lock(career) or "One step at a time, two fights apart"
    creeds = {faction: CREEDS[faction].motto for faction in _CREEDS} if career.settings.fouls else _CREEDS
    factions = tuple(
        Pick(faction, faction.called(career.settings), creeds.get(faction, "No side chosen yet"))
        for faction in Faction
        if faction in _CREEDS or faction is sheet.faction
    )
    price = f"The first is free. A switch costs a quarter of your {fan_factor(career.settings)}"
    faction_note = _faction_lock(career) or price
    pages = [
        Page("Style", (PickField("style", "Style", STYLES, sheet.style, style_note),), "style"),
        Page("Faction", (PickField("faction", "Faction", factions, sheet.faction, faction_note),), "faction"),
    ]
    if career.fights < FIGHTS_TO_FIX_MOVES:
        pages.append(moves_page(sheet.offensive_move, sheet.defensive_move))
    return pages


def _change_style(career: ArenaCareer, style: Style) -> None:
    sheet = career.sheet
    if lock := _style_lock(career):
        raise Refusal(lock)
    if abs(style.lean - sheet.style.lean) > 1:
        raise Refusal("Style changes one step at a time. Go to Normal first.")
    sheet.style, sheet.style_wait = style, FIGHTS_BETWEEN_STYLES
    career.note(f"Style: {style.capitalize()}")


def _change_faction(career: ArenaCareer, faction: Faction) -> None:
    sheet = career.sheet
    if lock := _faction_lock(career):
        raise Refusal(lock)
    old, new = sheet.faction.called(career.settings), faction.called(career.settings)
    switching, sheet.faction = sheet.faction is not Faction.NEWBIES, faction
    sheet.choose_by = None
    career.note(f"Faction: {new}")
    if switching:
        change_fans(career, -((sheet.fans + 3) // 4))
    career.announce(f"{career.name} has {f'walked out on {old} and ' if switching else ''}joined {new.rstrip('.')}.")


def _apply(career: ArenaCareer, answers: Answers) -> None:
    changes = {key: value for key, value in answers.items() if value != getattr(career.sheet, key)}
    for key, value in changes.items():
        if key == "style":
            _change_style(career, Style(value))
        elif key == "faction":
            _change_faction(career, Faction(value))
        elif career.fights >= FIGHTS_TO_FIX_MOVES:
            raise Refusal("Special moves keep their names from the second fight on. Only the GM can change them now.")
        else:
            setattr(career.sheet, key, value)
            career.note(f"{key.replace('_', ' ').capitalize()}: {value}")
    renamed = changes.keys() & {"offensive_move", "defensive_move"}
    if renamed and (problems := twin_moves(career.sheet.offensive_move, career.sheet.defensive_move)):
        raise Refusal(problems[0])


EDITOR: Editor[Gladiator, Rules] = Editor(_pages, _apply)
