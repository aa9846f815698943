"""A roster's Style and Weight, as federations write them."""

import re

from bot.engine.errors import Refusal
from bot.engine.game import BuildColumn
from bot.engine.names import fold, listed, unknown
from bot.games.wrestling.sheet import WEIGHTS, Wrestler
from bot.games.wrestling.talent import STYLES

POUNDS_A_KILO, POUNDS_A_STONE = 2.20462, 14

_ALSO = {
    "all-rounder": "allround allaround allarounder hybrid balanced",
    "powerhouse": "power powerlifter strongman bruiser",
    "high-flyer": "highflying highflier flyer flier aerial cruiserweight daredevil",
    "technician": "technical matwrestler",
    "brawler": "brawling brawl streetfighter",
    "rulebreaker": "cheater dirty",
    "giant": "monster bigman superheavyweight",
    "luchador": "luchadora luchadore lucha luchalibre",
    "striker": "striking strongstyle kickboxer martialartist",
    "shooter": "shoot shootstyle submission submissionspecialist grappler mma",
    "hardcore": "extreme deathmatch",
    "showstopper": "showman entertainer",
}
_STYLE = {word: key for key in STYLES for word in (key.replace("-", ""), *_ALSO.get(key, "").split())}
_WEIGHT = re.compile(
    r"(?P<stone>\d\d?)(?:st|stones?)\.?(?:(?P<over>\d\d?)(?:lbs?|pounds?)?)?"
    r"|(?P<number>\d{1,4}(?:[.,]\d{1,2})?)(?:(?P<kilos>kgs?|kilos?|kilograms?)|lbs?|pounds?|#)?",
    re.ASCII,
)


def _style(typed: str) -> str:
    """Read a style. Of several, as in “Brawler / Technician”, the first that is known counts."""
    for part in re.split(r"[/,;&(]", typed):
        if key := _STYLE.get("".join(filter(str.isalpha, fold(part)))):
            return key
    raise unknown(typed, (style.label for style in STYLES.values()), "style")


def _weight(typed: str) -> str:
    """Read a weight into pounds. Of one that is given twice, as in “220 lb (100 kg)”, the first counts."""
    found = _WEIGHT.fullmatch(re.split(r"[(/]", fold(typed[:40]))[0].rstrip("."))
    if not found:
        raise Refusal("Write it as 220, 220 lb, 100 kg or 15 st 10.")
    if found["stone"]:
        pounds = int(found["stone"]) * POUNDS_A_STONE + int(found["over"] or 0)
    else:
        pounds = round(float(found["number"].replace(",", ".")) * (POUNDS_A_KILO if found["kilos"] else 1))
    if not WEIGHTS[0] <= pounds <= WEIGHTS[1]:
        raise Refusal(f"It must be from {WEIGHTS[0]} to {WEIGHTS[1]} pounds. If it is in kilograms, add kg.")
    return str(pounds)


COLUMNS: dict[str, BuildColumn[Wrestler]] = {
    "style": BuildColumn(
        _style,
        f"{listed((style.label for style in STYLES.values()), 'or')}. It picks their moves and their template.",
        lambda sheet: STYLES[sheet.style].label,
        ("wrestlingstyle", "ringstyle"),
    ),
    "weight": BuildColumn(
        _weight,
        "In pounds, or with its unit, such as 100 kg.",
        lambda sheet: str(sheet.weight),
        ("billedweight", "weightlb", "weightlbs", "lbs", "pounds"),
    ),
}
