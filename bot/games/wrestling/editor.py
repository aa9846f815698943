"""What a player can change for free: identity, tactics and the names of moves."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField, TextField
from bot.engine.names import NAME_LIMIT, fold, tidy
from bot.games.wrestling import identity
from bot.games.wrestling.cards import Move, entries
from bot.games.wrestling.sheet import Wrestler, WrestlingCareer

PAGE, MOVE_PAGES = 5, 6

TACTICS = {
    "risks": (
        "Risky moves, marked (c) or (ch)",
        (
            Pick("measured", "When the odds are good", "Skips moves that would fail, and fouls unless you are behind"),
            Pick("always", "Always go for it"),
            Pick("never", "Play it safe"),
        ),
    ),
    "retreats": (
        "Leaving the ring, marked (lv)",
        (
            Pick("measured", "When it is safe", "With a Ring rating of A or B"),
            Pick("always", "Whenever possible"),
            Pick("never", "Stand and fight"),
        ),
    ),
    "tags": (
        "Tagging while in control",
        (
            Pick("measured", "When it helps", "At half Stamina, or when your partner is fresher"),
            Pick("always", "At every chance"),
            Pick("never", "Stay in"),
        ),
    ),
    "reversals": (
        "Spending Reversals",
        (
            Pick("late", "Save them", "For a Pin result once you have Fatigue"),
            Pick("early", "Use them early", "On any down or Pin result"),
        ),
    ),
}


def tactic_fields(sheet: Wrestler) -> tuple[PickField, ...]:
    """Ask for each tactic."""
    return tuple(PickField(key, label, picks, getattr(sheet, key)) for key, (label, picks) in TACTICS.items())


def _name_fields(sheet: Wrestler) -> list[TextField]:
    """Ask for each name once, under the place where it first appears."""
    named = {sheet.finisher.name} if sheet.finisher else set()
    fields = []
    for level, face, entry in entries(sheet.offense):
        for half, move in enumerate((entry, entry.other)):
            if move and not move.chart and move.name not in named:
                named.add(move.name)
                label = f"Level {level}, on a {face}" + (", second choice" if half else "")
                fields.append(TextField(f"move-{level}-{face}-{half}", label, NAME_LIMIT, move.name))
    return fields


def pages(career: WrestlingCareer) -> list[Page]:
    """List the card, and then who the wrestler is."""
    return [*_card_pages(career), identity.page(career.sheet)]


def _card_pages(career: WrestlingCareer) -> list[Page]:
    """List the finisher, the tactics and the other moves."""
    sheet, names = career.sheet, _name_fields(career.sheet)[: PAGE * MOVE_PAGES]
    moves = [
        Page(f"Moves {number}", tuple(names[at : at + PAGE]), f"moves {number}")
        for number, at in enumerate(range(0, len(names), PAGE), 1)
    ]
    tactics = Page("Tactics", tactic_fields(sheet), "tactics")
    if not sheet.finisher:
        return [tactics, *moves]
    finisher = TextField("finisher", "Name of your finisher", NAME_LIMIT, sheet.finisher.name)
    return [Page("Finisher", (finisher,), "finisher"), tactics, *moves]


def apply(career: WrestlingCareer, answers: Answers) -> None:
    """Apply the answers that differ from the card."""
    identity.apply(career, answers)
    renamed = {}
    for field in (field for page in _card_pages(career) for field in page.fields):
        if (answer := answers.get(field.key, field.value)) == field.value:
            continue
        if isinstance(field, PickField):
            setattr(career.sheet, field.key, answer)
            career.note(f"{field.label.partition(',')[0].lower()}: {replace(field, value=answer).shown.lower()}")
        else:
            renamed[field.value] = answer
            career.note(f"{field.value} is now {answer}")
    _rename(career.sheet, renamed)


def finisher_name(sheet: Wrestler) -> str:
    """Return the finisher's name, if the card has one."""
    return sheet.finisher.name if sheet.finisher else ""


def name_finisher(sheet: Wrestler, typed: str) -> None:
    """Rename the finisher."""
    if not sheet.finisher:
        raise Refusal("That card has no finisher to name. Write one on it, such as “IRON CLAW (+2)”.")
    _rename(sheet, {sheet.finisher.name: tidy(typed, "A finisher's name")})


def name_clash(name: str, others: Iterable[str]) -> str:
    """Say why a move cannot have a name, or nothing if it can. Moves are told apart by their names alone."""
    twin = next((other for other in others if fold(other) == fold(name)), None)
    return f"The card already has a move called {twin}. Give each move a name of its own." if twin else ""


def _rename(sheet: Wrestler, names: Mapping[str, str]) -> None:
    for old, new in names.items():
        others = (
            move.name if move.chart else names.get(move.name, move.name)
            for move in sheet.moves
            if move.chart or move.name != old
        )
        if new != old and (clash := name_clash(new, others)):
            raise Refusal(clash)

    def renamed(move: Move) -> Move:
        name = move.name if move.chart else names.get(move.name, move.name)
        return replace(move, name=name, other=move.other and renamed(move.other))

    sheet.offense = tuple(tuple(map(renamed, moves)) for moves in sheet.offense)
