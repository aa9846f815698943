"""A fighter's entrance and victory line."""

import json

from bot.engine.forms import Answers, Page, TextField
from bot.engine.own_words import ENTRANCE_LIMIT, VICTORY_LIMIT
from bot.league.core.session import Action, Session
from bot.store import matches, own_words
from bot.store.fighters import Fighter
from bot.store.own_words import OwnWords
from bot.store.rows import Db

KEY = "entrance"
_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»"}


def page(s: Session, fighter: Fighter) -> Page:
    """Ask for both."""
    now = own_words.of(s.db, fighter.id)
    entrance, victory = (now.entrance, now.victory) if now else ("", "")
    fields = (
        TextField("entrance", "Entrance", ENTRANCE_LIMIT, entrance, "How they come in, in your words", required=False),
        TextField("victory", "Victory line", VICTORY_LIMIT, victory, "What they say when they win", required=False),
    )
    return Page("Entrance and victory", fields, KEY)


def write(act: Action, fighter: Fighter, answers: Answers) -> None:
    """Keep the answers to the page. The story brings its own quotation marks."""
    victory = answers["victory"]
    if len(victory) > 1 and _QUOTES.get(victory[0]) == victory[-1] and victory[-1] not in victory[1:-1]:
        victory = victory[1:-1].strip()
    words = OwnWords(
        league_id=act.league.id,
        fighter_id=fighter.id,
        author_id=act.user_id,
        entrance=answers["entrance"],
        victory=victory,
    )
    own_words.put(act.db, words)


def erase(db: Db, league_id: int, user_id: int) -> None:
    """Take what a user wrote out of the matches in which it was heard. Words decide nothing, so they still verify."""
    for fighter_id in own_words.fighters_voiced_by(db, league_id, user_id):
        for match in own_words.bouts_of(db, fighter_id):
            bout = json.loads(match.bout or "")
            entrant = bout["entrants"][[seat.fighter_id for seat in matches.seats(db, match.id)].index(fighter_id)]
            if entrant.get("entrance") or entrant.get("victory"):
                entrant |= {"entrance": "", "victory": ""}
                match.bout = json.dumps(bout, ensure_ascii=False, separators=(",", ":"))
                db.save(match)
