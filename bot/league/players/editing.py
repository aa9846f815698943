"""Changing a fighter's name, story, portrait and whatever their game lets a player choose."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Field, Page, Pick, PickField, TextField
from bot.engine.names import NAME_LIMIT, fold
from bot.engine.story import Pronouns
from bot.league.core import room
from bot.league.core.notices import Announcement
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, divisions, finding
from bot.league.fighters.careers import AnyCareer
from bot.league.fighters.finding import FighterRef
from bot.league.players import own_words
from bot.league.players.creation import free_name
from bot.store import fighters, journal
from bot.store.fighters import Fighter, Portrait

STORY_LIMIT = 1000
SHORT_NAME_LIMIT = 20
SPARE_PORTRAITS = 3  # kept for undo
PROFILE = "Profile"
_PROFILE_KEY = "profile"
FIGHTS_TO_FIX_A_NAME = 2


@dataclass(frozen=True, slots=True)
class Wardrobe:
    """What a player can change about a fighter now, and what they have just changed."""

    fighter: Fighter
    pages: Sequence[Page]
    changes: Sequence[str] = ()
    schemes: str = ""  # the label of a sealed choice, if the league has one


def _profile(s: Session, fighter: Fighter) -> Page:
    pronouns = tuple(Pick(each, each.label) for each in Pronouns)
    fields: tuple[Field, ...] = (
        TextField("short_name", "Short name", SHORT_NAME_LIMIT, fighter.short_name, "For commentary", required=False),
        PickField("pronouns", "Pronouns", pronouns, fighter.pronouns),
        TextField("story", "Story", STORY_LIMIT, fighter.story, "Looks, colours, past", required=False, prose=True),
    )
    if fighter.fights < FIGHTS_TO_FIX_A_NAME:
        fields = (TextField("name", "Name", NAME_LIMIT, fighter.name, "Fixed from the second fight on"), *fields)
    if known := divisions.in_league(s):
        picks, mine = tuple(Pick(name, name) for name in known), [n for n in known if divisions.belongs(fighter, n)]
        note = "Whose titles you contend for"
        fields = (*fields, PickField("divisions", "Divisions", picks, ",".join(mine), note, least=0, most=len(known)))
    return Page(PROFILE, fields, _PROFILE_KEY)


def _pages(s: Session, fighter: Fighter, career: AnyCareer) -> list[Page]:
    editor = s.league.game.editor
    return [_profile(s, fighter), *(editor.pages(career) if editor else ()), own_words.page(s, fighter)]


def _wardrobe(s: Session, fighter: Fighter, career: AnyCareer, changes: Sequence[str] = ()) -> Wardrobe:
    return Wardrobe(fighter, _pages(s, fighter, career), changes, s.league.schemes.label if s.league.schemes else "")


def _page(pages: Sequence[Page], label: str) -> Page:
    """Find a page by its key. Older buttons hold its label of that time, which is the key but for capitals."""
    for page in pages:
        if fold(page.key or page.label) == fold(label):
            return page
    raise Refusal(f"{label.capitalize()} can no longer be changed. /fighter edit shows what can.")


@lookup
def wardrobe(s: Session, ref: FighterRef) -> Wardrobe:
    """Show what can be changed."""
    fighter = finding.own(s, ref)
    return _wardrobe(s, fighter, careers.view(s, fighter))


@lookup
def page(s: Session, fighter_id: int, label: str) -> Page:
    """Return one page, with its current values."""
    fighter = finding.own(s, fighter_id)
    return _page(_pages(s, fighter, careers.view(s, fighter)), label)


def _save_profile(act: Action, fighter: Fighter) -> None:
    """Keep a profile, which is no part of any result, so that undoing one leaves the other."""
    act.touch(fighter)
    journal.set_apart(act.db, act.entry.id)


def _edit_profile(act: Action, fighter: Fighter, career: AnyCareer, changed: Answers) -> None:
    if "name" in changed:
        name = free_name(act, changed["name"], fighter)
        act.post(Announcement(text=f"{fighter.name} now goes by {name}."))
        career.note(f"Now called {name}")
        fighter.name, fighter.key = name, fold(name)
    if "short_name" in changed:
        fighter.short_name = changed["short_name"]
        career.note(f"Short name: {fighter.short_name or 'none'}")
    if "pronouns" in changed:
        fighter.pronouns = Pronouns(changed["pronouns"])
        career.note(f"Pronouns: {fighter.pronouns.label}")
    if "divisions" in changed:
        divisions.put(fighter, forms.picked(changed["divisions"]))
        career.note(f"Divisions: {', '.join(divisions.of(fighter)) or 'none'}")
    if "story" in changed:
        fighter.story, fighter.author_id = changed["story"], act.user_id
        career.note("Story saved")


@action
def edit(act: Action, fighter_id: int, label: str, typed: Answers) -> Wardrobe:
    """Apply one page."""
    fighter, editor = finding.own(act, fighter_id), act.league.game.editor
    profile = fold(label) in (_PROFILE_KEY, own_words.KEY)
    career = careers.view(act, fighter) if profile else careers.load(act, fighter)
    edited = _page(_pages(act, fighter, career), label)
    answers = forms.read(edited.fields, typed)
    changed = {field.key: answers[field.key] for field in edited.fields if answers[field.key] != field.value}
    if editor and not profile:
        editor.apply(career, changed)
        careers.save(act, fighter, career)
    elif edited.key == own_words.KEY:
        if changed:
            own_words.write(act, fighter, answers)
            career.note(f"{edited.label} saved")
        _save_profile(act, fighter)
    else:
        _edit_profile(act, fighter, career, changed)
        _save_profile(act, fighter)
    act.log(f"Edited {fighter.name}: {edited.label}.")
    return _wardrobe(act, fighter, career, careers.changes(career) or ["Nothing changed"])


@action
def set_portrait(act: Action, ref: FighterRef, image: bytes | None) -> Wardrobe:
    """Give a fighter a portrait that has been made small, or take it away."""
    fighter = finding.own(act, ref)
    stored = act.db.add(Portrait(league_id=act.league.id, user_id=act.user_id, image=image)) if image else None
    fighter.portrait_id = stored.id if stored else None
    _save_profile(act, fighter)
    fighters.drop_spare_portraits(act.db, act.league.id, act.user_id, SPARE_PORTRAITS)
    if image:
        room.for_portraits(act)
    act.log(f"Edited {fighter.name}: portrait.")
    return _wardrobe(act, fighter, careers.view(act, fighter), ["Portrait saved" if image else "Portrait removed"])
