"""What a fighter can be told to do."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.forms import Answers, Pick, PickField


class Disposition(StrEnum):
    """How a fighter goes about it."""

    STANDARD = "standard"
    AGGRESSIVE = "aggressive"
    DEFENSIVE = "defensive"
    BERZERKER = "berzerker"


class Target(StrEnum):
    """Whom to go for, short of naming them."""

    NEAREST = "nearest"
    WEAKEST = "weakest"
    STRONGEST = "strongest"
    ARCHERS = "archers"
    BUILDINGS = "buildings"


class Wish(StrEnum):
    """What to try. Switching and picking up are done once."""

    JUDGEMENT = "judgement"
    CLOSE = "close"
    RANGE = "range"
    THROW = "throw"
    GRAPPLE = "grapple"
    SWITCH = "switch"
    PICK_UP = "pick-up"
    YIELD = "yield"


class Fallback(StrEnum):
    """What to do with half of Strength gone."""

    FIGHT_ON = "fight-on"
    DEFEND = "defend"
    RAGE = "rage"
    RANGE = "range"
    YIELD = "yield"


class Orders(NamedTuple):
    """A fighter's sealed orders. The target is a `Target`, or a foe's seat in digits."""

    disposition: Disposition = Disposition.STANDARD
    target: str = Target.NEAREST.value
    wish: Wish = Wish.JUDGEMENT
    fallback: Fallback = Fallback.FIGHT_ON

    def amended(self, answers: Answers) -> "Orders":
        """Apply the answers to `order_fields`."""
        return Orders(
            Disposition(answers.get("disposition", self.disposition)),
            answers.get("target", self.target),
            Wish(answers.get("wish", self.wish)),
            Fallback(answers.get("fallback", self.fallback)),
        )


DISPOSITIONS = (
    Pick(Disposition.STANDARD.value, "Standard", "Attacks, but covers up when reeling"),
    Pick(Disposition.AGGRESSIVE.value, "Aggressive", "+1 Dexterity, +1 damage; never defends"),
    Pick(Disposition.DEFENSIVE.value, "Defensive", "Foes roll 4d6 and lose balance; counters after a miss"),
    Pick(Disposition.BERZERKER.value, "Berzerker", "−2 Dexterity, +2 damage; throws all it can, bashes with a shield"),
)
TARGETS = (
    Pick(Target.NEAREST.value, "The nearest"),
    Pick(Target.WEAKEST.value, "The weakest", "Whoever has the least Strength left"),
    Pick(Target.STRONGEST.value, "The strongest", "Whoever has the most Strength left"),
    Pick(Target.ARCHERS.value, "Archers first"),
    Pick(Target.BUILDINGS.value, "Buildings first", "In a raid, wreck the wooden buildings"),
)
STANDING_WISHES = (
    Pick(Wish.JUDGEMENT.value, "Use judgement", "Fight as the weapon suits"),
    Pick(Wish.CLOSE.value, "Close in", "Get to blows and follow every push"),
    Pick(Wish.RANGE.value, "Keep range", "Back away, shoot, and let them come"),
    Pick(Wish.THROW.value, "Throw", "Throw whatever can be thrown"),
    Pick(Wish.GRAPPLE.value, "Grapple", "Drag the foe down, where only daggers count"),
)
WISHES = (
    *STANDING_WISHES,
    Pick(Wish.SWITCH.value, "Switch weapon", "Takes a turn; when engaged, the old one is dropped"),
    Pick(Wish.PICK_UP.value, "Pick up a weapon", "The best within reach; foes get +4 meanwhile"),
    Pick(Wish.YIELD.value, "Yield", "Leave the fight at once"),
)
FALLBACKS = (
    Pick(Fallback.FIGHT_ON.value, "Fight on"),
    Pick(Fallback.DEFEND.value, "Turn Defensive"),
    Pick(Fallback.RAGE.value, "Turn Berzerker"),
    Pick(Fallback.RANGE.value, "Keep range"),
    Pick(Fallback.YIELD.value, "Yield"),
)


def order_fields(
    orders: Orders, targets: tuple[Pick, ...] = TARGETS, wishes: tuple[Pick, ...] = STANDING_WISHES
) -> tuple[PickField, ...]:
    """Ask for the four parts of an order, starting from the current ones."""
    return (
        PickField("disposition", "Disposition", DISPOSITIONS, orders.disposition.value),
        PickField("target", "Target", targets, orders.target),
        PickField("wish", "Wish", wishes, orders.wish.value),
        PickField("fallback", "When hurt", FALLBACKS, orders.fallback.value, "Once half of Strength is gone"),
    )
