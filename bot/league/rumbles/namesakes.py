"""Dealing a member a fighter in their own name, and taking that name back out when they are erased."""

import calendar
import json
import re
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache, reduce
from importlib import resources
from itertools import count
from typing import Any, TypeAlias

from bot.engine import content
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.names import NAME_LIMIT, fold, tidy
from bot.engine.short_names import short_names
from bot.engine.world import World
from bot.league.core.catalogue import GAMES
from bot.league.core.league import League
from bot.league.core.notices import Story
from bot.league.core.session import Action, Session
from bot.league.players import creation, teams
from bot.store import fighters, matches, privacy, rumbles, sentences, transfer
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow
from bot.store.outbox import Letter
from bot.store.posts import Posted
from bot.store.rows import Db
from bot.store.rumbles import Namesake

Renamer: TypeAlias = Callable[[str], str]
_Rows: TypeAlias = Callable[[str], Container[int]]

NAMELESS = "Newcomer"
FORMER = "Former Member"
EPITHET = "the Bold"

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_NOT_WORDS = frozenset({"sheet", "settings", "type", "kind", "pronouns", "belt", "stage", "world", "deal", "tone"})
_WORD = re.compile(r"[^\W\d_]+(?:[\d_]+[^\W\d_]+)*")  # a handle such as red_dog is one word
_DATE = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.+Z-]+)?")


def _free(db: Db, league_id: int, wanted: str) -> str:
    """Return a name as near to the one wanted as its limit and the names in use allow: Ada, Ada II, Ada III."""
    for number in count():
        suffix = f" {_NUMERALS[number - 1] if number <= len(_NUMERALS) else number + 1}" if number else ""
        name = wanted[: NAME_LIMIT - len(suffix)].strip() + suffix
        if not (fighters.named(db, league_id, fold(name)) or teams.called(db, league_id, name)):
            break
    return name


def _words(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(texts).lower()))


@cache
def _everyday() -> frozenset[str]:
    """Return the words that the bot itself puts in stored sentences: in commentary, in its code and in dates."""
    said = resources.files("data").joinpath("everyday.txt").read_text(encoding="utf-8")
    dates = [*calendar.month_name, *calendar.month_abbr, *calendar.day_name, *calendar.day_abbr]
    return _words([*(text for game in GAMES for text in content.texts(game)), said, *dates])


def _world(db: Db, league_id: int) -> World:
    return League.load(db, db.get(LeagueRow, league_id)).world


def _fighters_in(db: Db, league_id: int) -> list[str]:
    return [name for name, *_ in fighters.labels(db, league_id)]


def _names_in(db: Db, league_id: int) -> list[str]:
    rows = (cells for table in _world(db, league_id).overlay.values() for cells in table.values())
    made = [str(cells["name"]) for cells in rows if "name" in cells]
    return [*_fighters_in(db, league_id), *rumbles.proper_names(db, league_id), *made]


def _could_be_said(db: Db, league_id: int, name: str) -> bool:
    """Say whether a sentence could spell a name by chance, from the bot's words, the world's and the league's names."""
    words = _words([name])
    rest = words - _everyday() - _words([_world(db, league_id).text])
    return not rest or (rest != words and rest <= _words(_names_in(db, league_id)))


def _usable(db: Db, league_id: int, display_name: str) -> str:
    """Tidy a display name. Commas go, since they part the names in a list of fighters.

    Erasure has to find the name in sentences, so one such as "The", "Entered", "May" or "10" is given an epithet.
    In a longer one that goes after the first word, since "Entered Ash the Bold" is said of Ash the Bold.
    """
    try:
        name = tidy(tidy(display_name.replace(",", " "), limit=10 * len(display_name))[:NAME_LIMIT])
    except Refusal:
        return NAMELESS
    if not _could_be_said(db, league_id, name):
        return name
    first, _, rest = name[: NAME_LIMIT - len(EPITHET) - 3].strip().partition(" ")
    return f"{first} “{EPITHET}” {rest}" if rest else f"{first} {EPITHET}"


def deal(act: Action) -> Fighter:
    """Give the visitor a template's fighter, called what they are."""
    league = act.league
    creation.admit(act)
    template = Dice(act.visit.office.secret()).pick(league.game.templates(league.rules))
    name = _free(act.db, league.id, _usable(act.db, league.id, act.visit.user_name))
    fighter = creation.enrol_own(act, name, template.answers)
    act.db.add(Namesake(league_id=league.id, user_id=act.user_id, dealt_id=fighter.id, name=fighter.name, at=act.now))
    act.log(f"Was dealt {fighter.name}, from the template {template.name}.")
    return fighter


def is_dealt(s: Session, fighter: Fighter) -> bool:
    """Say whether a fighter still has the name that they were dealt."""
    given = rumbles.namesakes(s.db, fighter.league_id, fighter.owner_id or 0)
    return (fighter.id, fighter.name) in [(it.dealt_id, it.name) for it in given]


def _renamer(old: str, new: str, others: list[str]) -> Renamer:
    """Return what replaces a whole name in a sentence, but not within a longer name or a mention.

    A team that was named after its fighters may have only the start of it.
    """
    half = old[: teams.HALF_A_NAME].strip()
    shortened = half != old and not any(other.startswith(half) and " & " not in other for other in others)
    in_a_team = re.compile(rf"(?<!\w){re.escape(half)}(?= & )|(?<= & ){re.escape(half)}(?!\w)")
    names = sorted({old, *(other for other in others if old in other)}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def plain(text: str) -> str:
        text = pattern.sub(lambda found: new if found[0] == old else found[0], text)
        return in_a_team.sub(new, text) if shortened else text

    def rename(text: str) -> str:
        parts, at = [], 0
        for each in sentences.mentions_in(text):
            parts += [plain(text[at : each.start]), sentences.mention(each.about, each.id, text[each.start : each.end])]
            at = each.end
        return sentences.joined("", [*parts, plain(text[at:])])

    return lambda text: rename(text) if half in text else text


def _within(value: Any, rename: Renamer) -> Any:
    """Rename in the words of stored JSON."""
    if isinstance(value, dict):
        return {key: each if key in _NOT_WORDS else _within(each, rename) for key, each in value.items()}
    if isinstance(value, list):
        return [_within(each, rename) for each in value]
    return rename(value) if isinstance(value, str) and not _DATE.fullmatch(value) else value


def _in_bouts(db: Db, given: Namesake, rename: Renamer) -> set[int]:
    """Rename a fighter in the matches that name them, and return those. Names decide nothing, so all still verify."""
    naming = set()
    for match in rumbles.fought_since(db, given.league_id, given.at):
        before, bout = json.loads(match.bout or ""), json.loads(match.bout or "")
        seated = list(zip(bout["entrants"], matches.seats(db, match.id), strict=False))
        sides = {seat.side for _, seat in seated if seat.fighter_id == given.dealt_id}
        for entrant, seat in seated:
            fields = ["name", "short"] if seat.fighter_id == given.dealt_id else []
            fields += ["team"] if seat.side in sides else []
            fields += ["manager"] if entrant.get("manager") == given.name else []
            # An import notes a fighter's team even in a result of theirs alone, and not who else was in it.
            fields += ["member_of"] if match.created_at >= given.at else []
            entrant |= {field: _within(entrant[field], rename) for field in fields if field in entrant}
        if match.run_in_id == given.dealt_id and (intruder := (bout.get("plan") or {}).get("run_in")):
            intruder["name"] = rename(intruder["name"])
        if bout != before:
            match.bout = json.dumps(bout, ensure_ascii=False, separators=(",", ":"))
            db.save(match)
            naming.add(match.id)
    return naming


def _short_forms(name: str) -> set[str]:
    """Return what commentary may cut a name to: its surname or, where that is shared, its first name."""
    (usual,) = short_names([name])
    return {usual, short_names([name, usual])[0]} - {name}


def _in_story(db: Db, given: Namesake, body: Any, rename: Renamer, short: Mapping[str, Renamer]) -> Any:
    """Rename in a story. A `short` form is theirs only in their own matches, where nobody else's name has it."""
    body, seats = _within(body, rename), matches.seats(db, body["match_id"])
    if all(seat.fighter_id != given.dealt_id for seat in seats):
        return body
    rivals = (db.get(Fighter, seat.fighter_id) for seat in seats if seat.fighter_id != given.dealt_id)
    shared = {word for rival in rivals for word in rival.name.split()}
    return reduce(_within, (cut for form, cut in short.items() if form not in shared), body)


def _in_notices(
    db: Db, given: Namesake, rename: Renamer, short: Mapping[str, Renamer], naming: Container[int], but: _Rows
) -> None:
    """Rename in the notices. A story is told from its bout, so only those of the matches `naming` them can have it."""
    letters: list[Letter | Posted] = [*transfer.of_league(db, Letter, given.league_id)]
    letters += [post for post in transfer.of_league(db, Posted, given.league_id) if post.body]
    left = {shape.table: but(shape.table) for shape in (Letter, Posted)}
    for letter in letters:
        body = before = sentences.unpacked_within(letter.body, letter.body_mentions)
        if letter.kind == Story.__name__:
            body = _in_story(db, given, before, rename, short) if before["match_id"] in naming else before
        elif letter.id not in left[letter.table]:
            body = _within(before, rename)
        if body != before:
            letter.body, letter.body_mentions = json.dumps(body), sentences.packed_within(body)
            db.save(letter)


def erase(db: Db, league_id: int, user_id: int) -> None:
    """Replace each name that a user's fighters were dealt, wherever the league has kept it of them."""
    for given in rumbles.namesakes(db, league_id, user_id):
        new, fighter = _free(db, league_id, FORMER), db.find(Fighter, given.dealt_id)
        if fighter and fighter.key == fold(given.name):
            fighter.name, fighter.key, fighter.short_name = new, fold(new), ""
            db.save(fighter)
        rumbles.rekey(db, given, fold(given.name), fold(new))
        rumbles.rename_teams(db, given, _renamer(given.name, new, _fighters_in(db, league_id)))
        others, but = _names_in(db, league_id), rumbles.about_others(db, given)
        rename = _renamer(given.name, new, others)
        short = {each: _renamer(each, new, others) for each in _short_forms(given.name)}
        _in_notices(db, given, rename, short, _in_bouts(db, given, rename), but)
        privacy.reword(db, league_id, rename, but)
        rumbles.reword(db, league_id, given.name[: teams.HALF_A_NAME].strip(), rename, but)
