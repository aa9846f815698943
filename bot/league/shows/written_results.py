"""Recording a GM's own result: at once, or on the card of a show that is still to come."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.names import fold, tidy, unknown
from bot.league import suggestions
from bot.league.core import past_dates
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fights import results, written
from bot.league.fights.written import Written
from bot.league.shows import cards
from bot.league.suggestions import Suggestions
from bot.store import transfer
from bot.store.sentences import say
from bot.store.shows import Airing, Show

_ANY_GAME = (written.USUAL_FINISH, "forfeit", "draw", "no contest")


@dataclass(frozen=True, slots=True)
class Recorded:
    """A written result's match, and what became of it."""

    match_id: int
    summary: str


def _shows(s: Session) -> list[Show]:
    """Return the league's shows, the latest first."""
    return [show for show in transfer.of_league(s.db, Show, s.league.id) if show.status is not Airing.CANCELLED][::-1]


def _for_the_card(act: Action, typed: Written, show: Show) -> Recorded:
    position = cards.position_for(act, show, None)
    fight = written.draw_up(act, typed, act.today, show.name, show.stage)
    cards.put_on(act, show, fight.match, position)
    cards.refresh(act, show)
    text = "{} is on the card of {}, as match #{match}. Its result is secret, and counts when it airs."
    return Recorded(fight.match.id, say(text, fight.headline, show.name, match=fight.match.id))


@action
def record(act: Action, typed: Written) -> Recorded:
    """Record a match that was judged or written by hand."""
    act.require_gm()
    try:
        day = past_dates.lately(typed.date, act.today) if typed.date else act.today
    except Refusal as refusal:
        raise Refusal(f"I cannot use the date “{typed.date[:40]}”. {refusal}") from None
    shows = _shows(act) if typed.show else []
    show = next((each for each in shows if fold(each.name) == fold(typed.show)), None)
    if show and show.status is Airing.PLANNED and not typed.date:
        return _for_the_card(act, typed, show)
    if typed.show and not show and not typed.date:  # a slip in the name of a coming show must not give its result away
        problem = unknown(typed.show, (each.name for each in shows[:10]), "show")
        raise Refusal(f"{problem} For a show that I did not run, give its date too.")
    billing = show.name if show else tidy(typed.show, "A show's name") if typed.show else ""
    fight = written.draw_up(act, typed, day, billing, show.stage if show else None)
    written.conclude(act, fight, day)
    match = fight.match
    told = " ".join(filter(None, (results.verdict(match), match.remark)))
    return Recorded(match.id, say("Recorded as match #{match}: {}", told, match=match.id))


@lookup
def show_names(s: Session, typed: str) -> Suggestions:
    """Offer the latest shows, whether they have aired or not."""
    s.require_gm()
    return suggestions.plain(typed, dict.fromkeys(show.name for show in _shows(s)))


@lookup
def finishes(s: Session, typed: str) -> Suggestions:
    """Offer the game's own finishes, and those of any game."""
    s.require_gm()
    return suggestions.plain(typed, dict.fromkeys([*s.league.game.fights.endings, *_ANY_GAME]))
