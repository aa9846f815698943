"""A wrestler's identity as the building hears it: the music, the ring announcer, the cheers and the boos.

One who has filled in nothing draws no phrase, so a match from before there were identities reads as it did.
"""

from bot.engine.names import fold, listed
from bot.games.wrestling.booth import Booth


def music(booth: Booth, seat: int) -> bool:
    """Bring out a wrestler who has a theme or a side, which their style's own lines might belie. Say if they had."""
    sheet = booth.bout.entrants[seat].sheet
    if sheet.theme:
        booth.say("arrival.theme", seat, theme=sheet.theme)
    elif sheet.alignment:
        booth.say(f"arrival.{sheet.alignment}", seat)
    return bool(sheet.theme or sheet.alignment)


def team_music(booth: Booth, seats: list[int]) -> bool:
    """Play a team out to the theme of the first of them who has one. Say if any had."""
    themes = {seat: theme for seat in seats if (theme := booth.bout.entrants[seat].sheet.theme)}
    if themes:
        seat, theme = next(iter(themes.items()))
        shared = len(themes) == len(seats) and len(set(themes.values())) == 1
        deck = "arrival.shared-theme" if shared else "arrival.lent-theme"
        booth.say(deck, name=booth.bout.entrants[seat].name, theme=theme)
    return bool(themes)


def name_stables(booth: Booth, seats: list[int]) -> None:
    """Name each stable on a side once, unless a team has just been announced by the same name."""
    entrants = booth.bout.entrants
    for stable in dict.fromkeys(entrants[seat].stable for seat in seats if entrants[seat].stable):
        members = [seat for seat in seats if entrants[seat].stable == stable]
        if len(members) == 1:
            booth.say("billed.stable", members[0], stable=stable)
        elif members != seats:
            booth.say("billed.stablemates", members=listed(entrants[seat].name for seat in members), stable=stable)
        elif fold(stable) != fold(entrants[seats[0]].team):
            booth.say("billed.stable-team", stable=stable)


def announce(booth: Booth, seat: int) -> None:
    """Have the ring announcer bill a wrestler who has just come out, and the crowd answer one who came alone."""
    entrant = booth.bout.entrants[seat]
    sheet = entrant.sheet
    if known := "-".join(key for key in ("nickname", "hometown") if getattr(sheet, key)):
        booth.say(f"billed.{known}", seat, name=entrant.name, nickname=sheet.nickname, hometown=sheet.hometown)
    if sheet.theme and sheet.alignment in ("face", "heel") and len(booth.bout.seats(entrant.side)) == 1:
        booth.say(f"reception.{sheet.alignment}", seat)


def taking_sides(booth: Booth, ahead: int, behind: int) -> list[str]:
    """Return the decks in which the crowd minds who is on top."""
    places = (("ahead", ahead), ("behind", behind))
    sides = ((place, booth.bout.entrants[seat].sheet.alignment) for place, seat in places)
    return [f"crowd.{side}-{place}" for place, side in sides if side in ("face", "heel")]
