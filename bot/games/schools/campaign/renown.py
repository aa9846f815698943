"""Renown, which wins a season, and the roads to it. The source has no ending, so all of this is ours."""

from enum import StrEnum

PLACES = (8, 5, 3, 2)  # in the arena; each lower place earns 1
CAMP_TAKEN, CAMP_FOUND_EMPTY, CAMP_HELD, FIELD_HELD = 14, 7, 6, 4
TRIBUTE = 2  # a week, for each camp beyond a school's first
FEAST, GAMES = 2, 4
SEASON_WEEKS = 12


class Road(StrEnum):
    """What a school lives for."""

    FAME = "fame"
    CRAFT = "craft"
    WAR = "war"


class Source(StrEnum):
    """What earned some renown: one of the roads, or money."""

    FAME = "fame"
    CRAFT = "craft"
    WAR = "war"
    FEASTS = "feasts"


WAYS = {
    Road.FAME: f"Places in the arena earn {', '.join(map(str, PLACES))}, then 1",
    Road.CRAFT: "Each material that goes into gear or a building earns 1",
    Road.WAR: (
        f"A camp taken earns {CAMP_TAKEN} ({CAMP_FOUND_EMPTY} if undefended), "
        f"a raid beaten off {CAMP_HELD} and a clash won {FIELD_HELD}"
    ),
}
RULES = " ".join(
    [
        "The school with the most renown wins.",
        *(f"{road.capitalize()}: {way[0].lower()}{way[1:]}." for road, way in WAYS.items()),
        "Feasts buy a little more.",
    ]
)


def for_place(place: int, tied: int = 1) -> int:
    """Return what each of those who share a place earns. Ties pool, as the purse does."""
    return sum(PLACES[n] if n < len(PLACES) else 1 for n in range(place - 1, place - 1 + tied)) // tied
