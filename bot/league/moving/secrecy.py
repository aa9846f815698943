"""Taking out of an export all that the league keeps from its players, and from its GM."""

import json
from collections.abc import Set

from bot.engine.fights import Kind
from bot.engine.markers import Marker, marked
from bot.engine.names import counted, listed
from bot.league.core.feature import WIRING
from bot.league.core.session import Action
from bot.league.fights import matches, verifying, written
from bot.league.fights.fight import Fight, deed_of
from bot.league.fights.steps import withheld
from bot.moved import OPENLY_KEPT as OPENLY_KEPT
from bot.moved import WEEKLY_WORK as WEEKLY_WORK
from bot.store import matches as stored
from bot.store import tidying, transfer
from bot.store.actions import Weight
from bot.store.matches import Origin, Phase
from bot.store.transfer import Tables

STAND_INS = 5000  # unused, and kept for programs that import it
GUILD_SETTINGS = ("_channel", "_role")


def _withhold_seeds(act: Action, fight: Fight) -> None:
    """Keep a live fight's steps as they are, with each seed's hash, and the dice that it gave, in place of the seed."""
    if fight.match.rules == fight.game.fights.version:
        for row, _, rolled in list(verifying.rerun(fight)):
            row.deed = deed_of(row).model_copy(update={"rolled": tuple(rolled)}).model_dump_json(exclude_defaults=True)
    for row in fight.steps():
        row.seed = withheld(row.seed)
        act.db.save(row)


def _is_hidden(fight: Fight) -> bool:
    return fight.turns.secret_state or any(prompt.sealed for prompt in fight.prompts)


def rewound(act: Action) -> list[str]:
    """Say which fights `disclosable` will put back before the bell, and what goes with them."""
    live = (Fight(act, match) for match in stored.unfinished(act.db, act.league.id) if match.status is Phase.LIVE)
    if not (hidden := [fight for fight in live if _is_hidden(fight)]):
        return []
    posts = sum(bool(row.prose) for fight in hidden for row in fight.steps() if not row.struck)
    numbers = listed(f"#{fight.match.id}" for fight in hidden)
    also = f", with {counted(posts, 'post')}" if posts else ""
    which = f"{'matches' if hidden[1:] else 'match'} {numbers}"
    return [f"The turns so far of {which}{also}. They hold secrets, so a restore goes back to the bell."]


def _rewind(act: Action, fight: Fight) -> None:
    """Put a live fight back before its bell."""
    match = fight.match
    matches.close_questions(act, match, "The fight starts again.")
    act.db.remove(*fight.steps())
    match.status, match.due_at = Phase.READY, None if match.paused else act.now
    match.bout = match.rules = match.step = match.began_at = match.asked_at = match.deadline = None
    for seat in fight.seats:
        seat.misses, seat.offers_draw = 0, False


def _withdraw_fights(act: Action) -> None:
    for match in stored.unfinished(act.db, act.league.id):
        fight = Fight(act, match)
        if match.status is Phase.LIVE:
            (_rewind if _is_hidden(fight) else _withhold_seeds)(act, fight)
        if match.origin is Origin.WRITTEN:
            written.withhold(act, fight)
        for seat in fight.seats:
            seat.choice = None
        act.db.save(match, *fight.seats)


def _blank_dice(tables: Tables, unfinished: Set[int]) -> None:
    """Only a match that is over has shown its seed. The steps of a live one hold only its hash by now."""
    over = {row["id"] for row in tables["matches"]} - unfinished
    told = over | {row["id"] for row in tables["matches"] if row["bout"]}
    for table, rows in tables.items():
        for row in rows:
            shown = row["match_id"] in told if table == "steps" else table == "matches" and row["id"] in over
            if isinstance(row.get("seed"), str) and not shown:
                row["seed"] = ""
    for row in tables["matches"]:
        if not row["bout"]:
            row |= {"booked_winner": None, "booked_finish": "", "run_in_id": None}
            if row["secret"]:
                row |= {"stamina_a": None, "stamina_b": None, "secret": 0}


def _blank_sheets(act: Action, tables: Tables) -> None:
    """Drop what the game keeps secret. A match that was fought keeps what it needs in order to verify."""
    shape = act.league.game.sheet
    if secrets := marked(shape, Marker.NOT_EXPORTED) + act.league.game.bought_in_secret:
        for row in (row for row in tables["fighters"] if row["kind"] == Kind.PLAYER):
            sheet = json.loads(str(row["sheet"]))
            row["sheet"] = json.dumps({key: value for key, value in sheet.items() if key not in secrets})
    unneeded = marked(shape, Marker.NOT_EXPORTED_IN_BOUTS)
    for row in (row for row in tables["matches"] if row["bout"] and row["origin"] != Origin.IMPORTED):
        unfought = row["origin"] == Origin.WRITTEN or row["step"] is None
        if hidden := (*secrets, *unneeded) if unfought else unneeded:
            bout = json.loads(str(row["bout"]))
            for entrant in bout["entrants"]:
                entrant["sheet"] = {key: value for key, value in entrant["sheet"].items() if key not in hidden}
            row["bout"] = json.dumps(bout, separators=(",", ":"))


def _refund_secrets(act: Action, tables: Tables) -> None:
    """Make it as if what was bought in secret, and is still unused, had never been."""
    causes, rows = act.league.game.bought_in_secret, {row["id"]: row for row in tables["fighters"]}
    sealed = {row["id"]: row["undone_by"] for row in tables["actions"] if row["weight"] == Weight.SEALED}
    paid = [line for line in tables["ledger"] if line["action_id"] in sealed and line["cause"] in causes]
    undone = {(sealed[line["action_id"]], line["holder_id"], f"{line['cause']!s} {line['memo']!s}") for line in paid}
    paid += [line for line in tables["ledger"] if (line["action_id"], line["holder_id"], line["memo"]) in undone]
    for line in paid:
        tables["ledger"].remove(line)
        if row := rows.get(line["holder_id"]):
            row["balance"] = int(str(row["balance"])) - int(str(line["amount"]))


def _trim_the_log(act: Action, tables: Tables) -> None:
    """Drop sealed actions, and the ledger lines of accounts that an undo took away, which add up to nothing."""
    open_to_all = (row for row in tables["actions"] if row["id"] != act.entry.id and row["weight"] != Weight.SEALED)
    tables["actions"] = [row | {"key": None} for row in open_to_all]
    latest = {int(each): row["id"] for row in tables["actions"] for each in str(row["fighter_ids"]).split()}
    shown = {row["id"] for row in tables["actions"]}
    for row in (row for row in tables["fighters"] if row["last_action"] not in shown):
        row["last_action"] = latest.get(int(str(row["id"])), 0)  # or it would show who has sealed something
    accounts = {(table, row["id"]) for table, rows in tables.items() for row in rows if "balance" in row}
    tables["ledger"] = [line for line in tables["ledger"] if (line["holder"], line["holder_id"]) in accounts]


def disclosable(act: Action) -> Tables:
    """Return the league's rows with nothing sealed in them. The transaction must then be rolled back."""
    unfinished = {match.id for match in stored.unfinished(act.db, act.league.id)}
    for withdraw in (_withdraw_fights, *WIRING.withdrawals):
        withdraw(act)
    tidying.strip_finished(act.db, act.league.id)
    tables = transfer.lift(act.db, act.league.id)
    _blank_dice(tables, unfinished)
    _refund_secrets(act, tables)
    _trim_the_log(act, tables)
    _blank_sheets(act, tables)
    for redact in WIRING.redactions:
        redact(tables)
    tables["leagues"][0] |= {"guild_id": 0, "channel_id": 0}
    tables["settings"] = [row for row in tables["settings"] if not str(row["key"]).endswith(GUILD_SETTINGS)]
    shown = {row["portrait_id"] for row in tables["fighters"]}
    tables["portraits"] = [row for row in tables["portraits"] if row["id"] in shown]
    return tables
