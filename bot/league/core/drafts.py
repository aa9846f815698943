"""Half-written things, kept so that neither a refusal nor a restart loses them."""

from collections.abc import Collection

from pydantic import TypeAdapter

from bot.engine.forms import Answers
from bot.league.core.session import Session
from bot.league.core.usecase import jotting, lookup
from bot.store import people
from bot.store.people import Draft

_BODY = TypeAdapter(dict[str, str])


def read(s: Session, topic: str, user_id: int | None = None) -> dict[str, str]:
    """Return a draft's answers, which are none if there is no draft."""
    draft = people.draft(s.db, user_id or s.user_id, topic)
    return _BODY.validate_json(draft.body) if draft else {}


def write(s: Session, topic: str, answers: Answers, user_id: int | None = None) -> None:
    """Replace the draft on a topic. No answers leave no draft."""
    people.drop_draft(s.db, user_id or s.user_id, topic)
    if answers:
        body = _BODY.dump_json(dict(answers)).decode()
        s.db.add(Draft(user_id=user_id or s.user_id, topic=topic, body=body, at=s.now))


def strike(s: Session, topic: str, keys: Collection[str]) -> None:
    """Take some answers out of the visitor's draft on a topic."""
    if draft := read(s, topic):
        write(s, topic, {key: value for key, value in draft.items() if key not in keys})


@lookup
def recall(s: Session, topic: str) -> dict[str, str]:
    """Return the visitor's draft on a topic."""
    return read(s, topic)


@jotting
def keep(s: Session, topic: str, answers: Answers) -> None:
    """Replace the visitor's draft on a topic."""
    write(s, topic, answers)


@jotting
def amend(s: Session, topic: str, answers: Answers) -> None:
    """Add answers to the visitor's draft on a topic."""
    write(s, topic, {**read(s, topic), **answers})


@jotting
def forget(s: Session, topic: str, keys: Collection[str]) -> None:
    """Take answers that have been accepted out of the visitor's draft on a topic."""
    strike(s, topic, keys)
