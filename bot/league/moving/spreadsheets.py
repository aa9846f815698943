"""Workbooks: a league's standings and history, and the blank roster."""

import io
from collections.abc import Mapping, Sequence
from datetime import date
from typing import TypeAlias

from bot.engine.forms import Answers
from bot.engine.names import listed
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.crowd import annals, tipsters
from bot.league.fighters import roster
from bot.league.fights import results
from bot.league.fights.matches import Card
from bot.league.moving import roster_file
from bot.league.moving.text_cells import keep_as_text
from bot.store import matches, seasons, titles, transfer
from bot.store.fighters import Fighter
from bot.store.matches import Origin
from bot.store.transfer import Tables

Sheet: TypeAlias = Sequence[Sequence[object]]
"""Rows, the first of which holds the headings."""

_ADVICE = {
    "name": "The only column that must be filled in.",
    "owner": "A member's username or user id. Left empty, a player can ask with /fighter claim.",
    "record": "Wins-losses or wins-losses-draws, such as 12-3-1.",
    "template": "One of those on the next sheet. With no template or build, one is dealt, with a free rebuild.",
    "build": "Answers for the builder, as key=value with semicolons between. The next sheet has examples.",
    "money": "A whole number. Left empty, it is what the build starts with.",
    "title": "Titles held, with semicolons between. One that two rows name is a tag title.",
    "team": "The name of a regular team, in both partners' rows.",
    "stable": "The name of a stable, in the row of each member.",
    "division": "The divisions that they fight in, with commas between.",
    "status": "Retired, for one who has gone but whose record should stand.",
    "pronouns": "he, she, they or it.",
    "story": "Looks, colours, past.",
}
_PAST = {
    "Titles": {
        "Title": "The name of the title. Left empty, it is that of the row above.",
        "Champion": "A fighter, a team, or two names with & between. Those who have long gone need no row in Roster.",
        "Won": "A date, such as 2024-03-14 or 14 March 2024.",
        "Lost": "Left empty, it is when the next reign began, or the title is still held.",
        "Defences": "Left empty, they are counted from Results.",
    },
    "Results": {
        "Date": "Left empty, it is that of the row above.",
        "Winner": "A fighter, a team, or names with & between.",
        "Loser": "The same, with “vs” between sides if there were more than two.",
        "Finish": "Optional. Any words, such as pinfall. Draw and no contest have no winner.",
        "Show": "Optional.",
        "Title": "The title that was on the line, if any.",
    },
}


def _roster(s: Session) -> Sheet:
    places = {rank.fighter.id: rank.place for rank in roster.ranks(s)}
    stands = {row.id: standing.text for row, standing in roster.standings(s)}
    everyone = [row for row in transfer.of_league(s.db, Fighter, s.league.id) if not row.of_the_house]
    held: dict[int, list[str]] = {}
    for reign in titles.in_progress(s.db, s.league.id):
        for holder in reign.holders:
            held.setdefault(holder, []).append(s.db.get(titles.Title, reign.title_id).name)
    who = ("Rank", "Name", "Standing", "Status", "Played by", "Owner")
    rows: list[Sequence[object]] = [(*who, "Wins", "Losses", "Draws", "Title", "Team", "Money", "Pronouns", "Story")]
    game = s.league.game
    shown = {name: column.show for name, column in roster_file.own_columns(game).items() if column.show}
    shown = {name: show for name, show in shown.items() if name != "record"}
    rows[0] = (*rows[0], "Stable", "Division", *map(str.capitalize, shown))
    for row in sorted(everyone, key=lambda row: places.get(row.id, len(places) + 1)):
        player = row.owner_name, f"<@{row.owner_id}>" if row.owner_id else ""
        standing = places.get(row.id), row.name, stands.get(row.id), row.status
        career = row.wins, row.losses, row.draws, "; ".join(held.get(row.id, [])), row.team
        rows.append((*standing, *player, *career, row.balance if s.league.currency else "", row.pronouns, row.story))
        sheet = game.open_sheet(row.sheet, s.league.world)
        rows[-1] = (*rows[-1], row.stable, row.divisions, *("" if row.bygone else it(sheet) for it in shown.values()))
    return rows


def _ahead_and_behind(card: Card) -> tuple[str, str]:
    """Name the winners and the losers by today's names, as an import reads them. A draw for all has no winner."""
    names = [" & ".join(fighter.name for fighter in side) for side in card.sides]
    first = {seat.side for seat in card.seats if seat.place == 1} if card.match.winner is None else {card.match.winner}
    ahead = first if len(first) < len(names) else set()
    return (
        " vs ".join(name for side, name in enumerate(names) if side in ahead),
        " vs ".join(name for side, name in enumerate(names) if side not in ahead),
    )


def _matches(s: Session) -> Sheet:
    rows: list[Sequence[object]] = [
        (
            "Match",
            "Date",
            "Type",
            "Fighters",
            "Winner",
            "Result",
            "Title",
            "Part of",
            "Loser",
            "Finish",
            "At stake",
            "Counted",
        )
    ]
    for match in matches.finished_since(s.db, s.league.id, date.min):
        card = Card(s, match)
        (winner, loser), kind = _ahead_and_behind(card), "" if match.origin is Origin.IMPORTED else card.kind.label
        what = kind, " vs ".join(card.side_names), winner, results.verdict(card.match), match.remark, match.billing
        more = loser, match.ending, card.title.name if card.title else "", "yes" if match.counted else "no"
        rows.append((match.id, match.ended_on, *what, *more))
    return rows


def _reigns(s: Session) -> Sheet:
    rows: list[Sequence[object]] = [("Title", "Kind", "Champion", "From", "To", "Defences")]
    for title in titles.in_league(s.db, s.league.id):
        for reign in reversed(titles.lineage(s.db, title.id)):
            names = listed(s.db.get(Fighter, holder).name for holder in reign.holders)
            rows.append((title.name, title.belt, names, reign.began_on, reign.ended_on, reign.defences))
    return rows


def _seasons(s: Session) -> Sheet:
    rows: list[Sequence[object]] = [("Season", "Name", "Began", "Ended", "Place or award", "Who", "Points", "How")]
    for season in seasons.in_league(s.db, s.league.id):
        view, about = annals.described(s, season), (season.number, season.name, season.began_on, season.ended_on)
        won = filter(None, (view.champion, *view.awards))
        rows += [(*about, annals.TITLES[each.kind], annals.holder(each), None, each.detail) for each in won]
        rows += [(*about, place, each.holder, each.points, each.detail) for place, each in enumerate(view.table, 1)]
    return rows


def _picks(s: Session) -> Sheet:
    table = enumerate(tipsters.table(s, seasons.Span()), 1)
    lines = ((place, each.name, each.points, each.right, each.made) for place, each in table)
    return [("Place", "Member", "Points", "Right", "Made"), *lines]


@lookup
def standings(s: Session, league_id: int) -> dict[str, Sheet]:
    """Return the sheets that hold public facts."""
    s.enter(league_id)
    return public_sheets(s)


def public_sheets(s: Session) -> dict[str, Sheet]:
    """Return the same, for the league of a session."""
    kept = {"Seasons": _seasons(s), "Picks": _picks(s)}
    sheets = {"Roster": _roster(s), "Matches": _matches(s), "Titles": _reigns(s)}
    return sheets | {name: rows for name, rows in kept.items() if rows[1:]}


def ledger(tables: Tables) -> Sheet:
    """List every movement of money, from rows that hold nothing sealed."""
    names = {(table, row["id"]): row["name"] for table, rows in tables.items() for row in rows if "balance" in row}
    lines = (
        (date.fromisoformat(str(x["day"])), names[str(x["holder"]), x["holder_id"]], x["amount"], x["cause"], x["memo"])
        for x in tables["ledger"]
    )
    return [("Date", "Account", "Amount", "Cause", "Memo"), *lines]


def _spelled(league: League, answers: Answers) -> str:
    """Write a build as a roster takes it, in the league's names but for any that would be read as two parts."""
    names = {key: name for key, name in league.game.kit(answers, league.world).items() if not set(name) & set(",;")}
    return "; ".join(f"{key}={value}" for key, value in {**answers, **names}.items() if value)


def blank_roster(league: League) -> dict[str, Sheet]:
    """Return a roster to fill in, with what each column takes and the game's templates."""
    columns = [each for each in roster_file.columns(league.game, league.rules) if each not in roster_file.RESULTS]
    own = roster_file.own_columns(league.game)
    advice = [(each.capitalize(), _ADVICE.get(each) or own[each].advice) for each in columns]
    advice += [(f"{sheet}: {column}", text) for sheet, takes in _PAST.items() for column, text in takes.items()]
    templates = (
        (each.name, each.blurb, _spelled(league, each.answers)) for each in league.game.templates(league.rules)
    )
    return {
        "Roster": [[column.capitalize() for column in columns]],
        "Columns": [("Column", "What it takes"), *advice],
        "Templates": [("Template", "What it is", "As a build"), *templates],
        **{sheet: [list(takes)] for sheet, takes in _PAST.items()},
    }


def workbook(sheets: Mapping[str, Sheet]) -> bytes:
    """Write an XLSX file in which all text is text, whatever it starts with. It runs in the worker."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, values in enumerate(zip(*rows[:200], strict=True), 1):
            column = sheet.column_dimensions[get_column_letter(number)]
            column.width = min(max(12, *(len(str(value)) + 2 for value in values)), 80)
            if len(rows) == 1:  # or else what is typed here, such as 12-3 or a user's id, becomes a date or is rounded
                column.number_format = "@"
        for index, row in enumerate(rows):
            cells = list(row)
            for at, value in enumerate(row):
                if isinstance(value, str):
                    cells[at] = cell = WriteOnlyCell(sheet)
                    keep_as_text(cell, value)
                    if not index:
                        cell.font = Font(bold=True)
            sheet.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
