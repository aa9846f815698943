"""Taking out of an export all that the league keeps from its players, and from its GM."""

from collections import Counter
from collections.abc import Set
from dataclasses import replace

from bot.engine.fights import Kind
from bot.league import matches, sealed, verifying
from bot.league.fight import Fight, deed_of
from bot.league.session import Action
from bot.store import matches as stored
from bot.store import transfer
from bot.store.actions import Weight
from bot.store.matches import Phase
from bot.store.transfer import Record, Tables

STAND_INS = 5000
GUILD_SETTINGS = ("_channel", "_role")


def _reseed(act: Action, fight: Fight) -> bool:
    """Give a live fight's steps another seed that plays out as they did, if the dice have decided that little."""
    steps = fight.steps()
    bell = next(row for row in steps if deed_of(row).kind == "bell")
    deed, events, stem = deed_of(bell), fight.events_of(bell), act.visit.office.secret()
    joined = sum(deed_of(row).kind == "join" for row in steps if not row.struck)
    bout = replace(fight.bout, entrants=fight.bout.entrants[: len(fight.seats) - joined])
    for seed in (f"{stem}-{number}" for number in range(STAND_INS)):
        if list(deed.run(fight.game, bout, None, seed, bell.number).events) == events:
            for row in steps:
                row.seed = seed
            act.db.save(*steps)
            return verifying.replays(fight)
    return False


def _rewind(act: Action, fight: Fight) -> None:
    """Put a live fight back before its bell."""
    match = fight.match
    matches.close_questions(act, match, "The fight starts again.")
    act.db.remove(*fight.steps())
    match.status, match.due_at = Phase.READY, None if match.paused else act.now
    match.bout = match.rules = match.step = match.began_at = match.asked_at = match.deadline = None
    for seat in fight.seats:
        seat.misses, seat.on_defaults, seat.offers_draw = 0, False, False


def _withdraw_fights(act: Action) -> None:
    for match in stored.unfinished(act.db, act.league.id):
        fight = Fight(act, match)
        if match.status is Phase.LIVE:
            hidden = fight.game.campaign or any(prompt.sealed for prompt in fight.prompts)
            if hidden or match.rules != fight.game.fights.version or not _reseed(act, fight):
                _rewind(act, fight)
        for seat in fight.seats:
            seat.choice = None
        act.db.save(match, *fight.seats)


def _blank_dice(tables: Tables, unfinished: Set[int]) -> None:
    """Only a match that is over has shown its seed. The steps of a live one hold a stand-in by now."""
    over = {row["id"] for row in tables["matches"]} - unfinished
    told = over | {row["id"] for row in tables["matches"] if row["bout"]}
    for table, rows in tables.items():
        for row in rows:
            shown = row["match_id"] in told if table == "steps" else table == "matches" and row["id"] in over
            if isinstance(row.get("seed"), str) and not shown:
                row["seed"] = ""
    for row in tables["matches"]:
        if not row["bout"]:
            row["booked_winner"] = None
            if row["secret"]:
                row |= {"stamina_a": None, "stamina_b": None, "secret": 0}


def _blank_standing_orders(act: Action, tables: Tables) -> None:
    sheet = act.league.game.sheet
    hidden = {name for name, field in sheet.model_fields.items() if not field.repr}
    for row in tables["fighters"]:
        if row["kind"] == Kind.PLAYER:
            row["sheet"] = sheet.model_validate_json(str(row["sheet"])).model_dump_json(exclude=hidden)


def _merge_sealed_money(act: Action, tables: Tables) -> None:
    """Drop sealed actions. What they paid, less what this export refunded, becomes one line for each account."""
    dropped = {act.entry.id, *(row["id"] for row in tables["actions"] if row["weight"] == Weight.SEALED)}
    tables["actions"] = [row | {"key": None} for row in tables["actions"] if row["id"] not in dropped]
    accounts = {(table, row["id"]) for table, rows in tables.items() for row in rows if "balance" in row}
    kept: list[Record] = []
    first: dict[object, Record] = {}
    net: Counter[object] = Counter()
    for line in tables["ledger"]:
        account = line["holder"], line["holder_id"]
        if account in accounts and line["action_id"] in dropped:
            first.setdefault(account, line)
            net[account] += int(line["amount"] or 0)
        elif account in accounts:  # an undo can take an account away, and leave lines that add up to nothing
            kept.append(line)
    merged = {"action_id": 0, "cause": "earlier bids", "memo": ""}
    kept += [line | merged | {"amount": net[account]} for account, line in first.items() if net[account]]
    tables["ledger"] = sorted(kept, key=lambda line: int(line["id"] or 0))


def disclosable(act: Action) -> Tables:
    """Return the league's rows with nothing sealed in them. The transaction must then be rolled back."""
    unfinished = {match.id for match in stored.unfinished(act.db, act.league.id)}
    for withdraw in (_withdraw_fights, *sealed.WITHDRAWALS):
        withdraw(act)
    tables = transfer.lift(act.db, act.league.id)
    _blank_dice(tables, unfinished)
    _merge_sealed_money(act, tables)
    if act.league.game.campaign:
        _blank_standing_orders(act, tables)
    tables["leagues"][0] |= {"guild_id": 0, "channel_id": 0}
    tables["settings"] = [row for row in tables["settings"] if not str(row["key"]).endswith(GUILD_SETTINGS)]
    shown = {row["portrait_id"] for row in tables["fighters"]}
    tables["portraits"] = [row for row in tables["portraits"] if row["id"] in shown]
    return tables
