"""A roster file read into fighters, with every fault that the file alone can show. It runs in the worker."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Record
from bot.engine.forms import Answers, TextField
from bot.engine.game import AnyGame, Build, BuildColumn, Column, Template
from bot.engine.names import find, fold, listed, tidy
from bot.engine.story import Pronouns
from bot.league.core.catalogue import GAMES
from bot.league.moving import cells, grid, past_file
from bot.league.moving.grid import Grid, Layout, Line
from bot.league.moving.past_file import Past
from bot.league.players.editing import STORY_LIMIT
from bot.store.fighters import Status

T = TypeVar("T")

RESULTS = ("wins", "losses", "draws")
_SPELLINGS = {
    "name": "fighter fightername wrestler wrestlername gladiator duellist character charactername ringname",
    "owner": "player handler username discord discordid userid ownerid",
    "record": "wl wld wlt winloss",
    "wins": "w won",
    "losses": "l lost",
    "draws": "d drawn ties",
    "template": "",
    "build": "",
    "money": "balance gold cash",
    "title": "titles belt belts championship",
    "team": "tagteam",
    "stable": "faction",
    "division": "divisions",
    "status": "",
    "pronouns": "",
    "story": "bio",
}
_GONE = dict.fromkeys(("retired", "released", "alumni", "alumnus", "former"), Status.RETIRED) | {"dead": Status.DEAD}
_GUIDES = ("Columns", "Templates")
ROSTER = "Roster"


@dataclass(slots=True)
class Recruit:
    """One row. A fighter whose build was left to us `may_rebuild`."""

    row: int
    name: str
    sheet: Any
    origin: str  # the template's name, or that the build is their own
    may_rebuild: bool
    money: int
    record: Record
    owner: int | str | None
    titles: list[str]
    team: str
    pronouns: Pronouns
    story: str
    extras: list[str]  # the game's own columns, in words
    stable: str = ""
    divisions: list[str] = field(default_factory=list)
    status: Status = Status.ACTIVE


@dataclass(slots=True)
class Roster:
    """A file's fighters and its `past`. It can be imported only if it has no `faults`, which are by row number."""

    recruits: list[Recruit] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    past: Past = field(default_factory=Past)

    def grouped(self, names: Callable[[Recruit], list[str]]) -> Iterator[tuple[str, list[Recruit]]]:
        """List each team or title, as it was first spelled, with its fighters."""
        groups: dict[str, tuple[str, list[Recruit]]] = {}
        for recruit in self.recruits:
            for name in {fold(name): name for name in names(recruit) if name}.values():
                groups.setdefault(fold(name), (name, []))[1].append(recruit)
        return iter(groups.values())


def columns(game: AnyGame, rules: Any) -> list[str]:
    """List the columns that a league reads."""
    unused = () if game.currency and game.currency(rules) else ("money",)
    return [column for column in dict.fromkeys([*_SPELLINGS, *own_columns(game)]) if column not in unused]


def own_columns(game: AnyGame) -> dict[str, Column[Any] | BuildColumn[Any]]:
    """Return the columns that a game adds."""
    return {**game.builder.build_columns, **{name: game.builder.column(name) for name in game.builder.columns}}


def _headings(game: AnyGame, rules: Any) -> dict[str, str]:
    others = {column: words.split() for column, words in _SPELLINGS.items()}
    others |= {column: [*others.get(column, ()), *declared.headings] for column, declared in own_columns(game).items()}
    return {each: column for column in columns(game, rules) for each in (column, *others[column])}


def dealt(game: AnyGame, rules: Any, name: str, wishes: Answers) -> Iterator[Template]:
    """List the templates, those most like `wishes` first. A name always gets the same order, so a preview holds."""

    def distance(template: Template) -> list[int]:
        pairs = ((wish, template.answers.get(key, "")) for key, wish in wishes.items())
        return [abs(int(a) - int(b)) if a.isdecimal() and b.isdecimal() else a != b for a, b in pairs]

    return iter(sorted(Dice("roster", fold(name)).shuffled(game.templates(rules)), key=distance))


def by_row(faults: list[tuple[int, str]]) -> list[str]:
    """Word faults in the order of the file."""
    return [f"Row {row}: {text}" for row, text in sorted(faults, key=lambda fault: fault[0])]


def read(game_key: str, rules: Any, content: bytes) -> Roster:
    """Read a CSV or XLSX file. One that has no usable rows at all is refused."""
    game = GAMES[game_key]
    headings = _headings(game, rules)
    sheets, ignored = grid.read_sheets(content, {ROSTER: Layout(headings, noun="roster"), **past_file.LAYOUTS}, _GUIDES)
    if sheets.keys() <= {ROSTER}:
        found, past = grid.read(content, headings), Past()
        found.ignored[:] = [next((why for why in ignored if why.startswith(f"{it},")), it) for it in found.ignored]
    else:
        found, past = sheets.pop(ROSTER, Grid([], [])), past_file.read(sheets)
        found.ignored.extend([*(f"{each} in {name}" for name in sheets for each in sheets[name].ignored), *ignored])
    lines = found.lines
    if total := cells.drop_totals(lines):
        found.ignored.append(f"the totals in row {total}")
    if not lines and not past and not found.columns:
        raise Refusal("That file has headings but no reigns or results. Add a row for each.")
    if not lines and not past:
        raise Refusal("That roster has headings but no fighters. Add a row for each, with at least a name.")
    roster = Roster(ignored=found.ignored, past=past)
    for line in lines:
        reader = _RowReader(game, rules, line)
        roster.recruits += filter(None, [reader.recruit()])
        roster.faults += [(line.number, fault) for fault in reader.faults]
    active = {fold(each.name) for each in roster.recruits if each.status is Status.ACTIVE}
    roster.recruits = [it for it in roster.recruits if it.status is Status.ACTIVE or fold(it.name) not in active]
    roster.faults += _clashes(game, rules, roster)
    return roster


class _RowReader:
    """Reads every cell of a row, so that all of its faults are reported at once."""

    def __init__(self, game: AnyGame, rules: Any, line: Line) -> None:
        self.game, self.rules, self.line = game, rules, line
        self.cells = {key: text for key, text in line.cells.items() if key == "name" or not cells.is_nothing(text)}
        self.faults: list[str] = []

    def cell(self, column: str, parse: Callable[[str], T], default: T) -> T:
        if not (typed := self.cells.get(column)):
            return default
        try:
            cells.require_typed(typed)
            if typed == grid.DATE and column != "record":
                raise Refusal("The spreadsheet has made a date of it. Format the column as text and type it again.")
            return parse(typed)
        except Refusal as refusal:
            self.faults.append(f"{column.capitalize()} “{' '.join(typed[:60].split())}”. {refusal}")
            return default

    def recruit(self) -> Recruit | None:
        if self.line.strays:
            stray = self.line.strays[0][:40]
            self.faults.append(f"“{stray}” is under no heading. Add one, or put quotes around a value with a comma.")
        elif self.cells and "name" not in self.cells:
            self.faults.append("It has no name. Add one, or remove the row.")
        name, record = self.cell("name", tidy, ""), self._record()
        made, origin = self._build(name)
        if not made:
            return None
        own = [column for column in own_columns(self.game) if column in self.cells and column != "record"]
        for column, apply in self.game.builder.columns.items():
            if column == "record":
                apply(made.sheet, f"{record.wins}-{record.losses}-{record.draws}")
            else:
                self.cell(column, partial(apply, made.sheet), None)
        recruit = Recruit(
            row=self.line.number,
            name=name,
            sheet=made.sheet,
            origin=origin,
            may_rebuild=not self.cells.keys() & {"template", "build"},
            money=self.cell("money", self._money, made.money),
            record=record,
            owner=self.cell("owner", cells.owner, None),
            titles=self.cell("title", _titles, []),
            team=self.cell("team", partial(tidy, what="A team's name"), ""),
            pronouns=self.cell("pronouns", _pronouns, Pronouns.THEY),
            story=self.cell("story", TextField("story", "A story", STORY_LIMIT, prose=True).read, ""),
            extras=[f"{column} {' '.join(self.cells[column].split())}" for column in own],
            stable=self.cell("stable", partial(tidy, what="A stable's name"), ""),
            divisions=self.cell("division", _divisions, []),
            status=_GONE.get(fold(self.cells.get("status", "")), Status.ACTIVE),
        )
        if recruit.status is not Status.ACTIVE:
            recruit.money, recruit.owner, recruit.titles, recruit.team, recruit.stable = 0, None, [], "", ""
            recruit.may_rebuild = False
        return recruit if name else None

    def _money(self, typed: str) -> int:
        return cells.whole(typed, -cells.MOST_MONEY, cells.MOST_MONEY, cells.unit_of(self.game, self.rules))

    def _record(self) -> Record:
        count = partial(cells.whole, least=0, most=cells.MOST_RESULTS)
        apart = Record(*(self.cell(column, count, 0) for column in RESULTS))
        together = self.cell("record", cells.record, apart)
        if together != apart and self.cells.keys() & set(RESULTS):
            self.faults.append(f"The record is {together}, but its own columns give {apart}. Keep one.")
        return together

    def _review(self, answers: Answers, wishes: Answers) -> Build[Any]:
        """Add up a build, with the answers that have columns of their own laid over it."""
        builder, whole = self.game.builder, {**answers, **wishes}
        if wishes and builder.follow:
            whole = {**builder.follow(answers, whole), **wishes}
        return builder.review(whole, self.rules)

    def _legal(self, answers: Answers, wishes: Answers) -> Build[Any]:
        made = self._review(answers, wishes)
        if made.sheet is None:
            raise Refusal(" ".join(made.problems))
        return made

    def _build(self, name: str) -> tuple[Build[Any] | None, str]:
        game, rules = self.game, self.rules
        asked = {key: self.cell(key, column.read, "") for key, column in game.builder.build_columns.items()}
        wishes = {key: answer for key, answer in asked.items() if answer}
        template = self.cell("template", lambda typed: game.template(typed, rules).name, "")
        if typed := self.cells.get("build"):
            named = {fold(each.name): each.name for each in game.templates(rules)}.get(fold(typed))
            made = self.cell("build", lambda _: self._legal(cells.build(game, rules, template, typed), wishes), None)
            if made:
                return made, named or "own build"
        elif template and (
            made := self.cell("template", lambda _: self._legal(game.template(template, rules).answers, wishes), None)
        ):
            return made, template
        for each in dealt(game, rules, name, wishes):
            if (made := self._review(each.answers, wishes)).sheet is not None:
                return made, each.name
        self.faults.append("No template is legal under this league's settings. Give a build.")
        return None, ""


def _titles(typed: str) -> list[str]:
    return [tidy(part, "A title's name") for part in re.split(r"[;\n]", typed) if part.strip()]


def _divisions(typed: str) -> list[str]:
    return [tidy(part, "A division's name") for part in re.split(r"[,;\n]", typed)[:10] if part.strip()]


def _pronouns(typed: str) -> Pronouns:
    named: Mapping[str, Pronouns] = {spelling: each for each in Pronouns for spelling in (each.label, each.value)}
    return find(typed, named, "set of pronouns")


def _clashes(game: AnyGame, rules: Any, roster: Roster) -> Iterator[tuple[int, str]]:
    house = {fold(each.name) for each in game.house(rules.world)}
    first: dict[str, int] = {}
    for recruit in roster.recruits:
        if fold(recruit.name) in house:
            yield recruit.row, f"{recruit.name} is one of the house's fighters. Choose another name."
        elif (row := first.setdefault(fold(recruit.name), recruit.row)) != recruit.row:
            yield recruit.row, f"{recruit.name} is in row {row} too. Rename or remove one."
    for team, members in roster.grouped(lambda recruit: [recruit.team]):
        if len(members) != 2:
            names = listed(each.name for each in members[:5])
            yield members[-1].row, f"A team is two fighters, and {team} has {names}. Name it in exactly two rows."
    most = min(max(kind.per_side[1] for kind in game.fights.types), 2)
    for title, holders in roster.grouped(lambda recruit: recruit.titles):
        if holders[most:]:
            names = listed(each.name for each in holders[:5])
            yield holders[most].row, f"{title} is held by {names}, which is too many for one title."


def summary(recruit: Recruit, game: AnyGame, rules: Any, player: str) -> str:
    """Say what a row amounts to, apart from the name."""
    money = game.currency(rules) if game.currency else None
    if recruit.status is not Status.ACTIVE:
        return f"{recruit.status}; {recruit.record}"
    facts = [
        f"played by {player}" if player else "no player",
        str(recruit.record),
        recruit.origin + (" with a free rebuild" if recruit.may_rebuild else ""),
        money(recruit.money) if money else "",
        *recruit.extras,
        f"team {recruit.team}" if recruit.team else "",
        f"stable {recruit.stable}" if recruit.stable else "",
        f"division {listed(recruit.divisions)}" if recruit.divisions else "",
        f"holds {listed(recruit.titles)}" if recruit.titles else "",
    ]
    return "; ".join(filter(None, facts))
