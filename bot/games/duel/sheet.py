"""A duellist, and the numbers that a GM may change."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field, ValidationInfo, field_validator

from bot.engine.content import Settings, Sheet
from bot.engine.fights import Bout
from bot.engine.markers import BOOKKEEPING, Typed
from bot.engine.world import SHIPPED, World, world_in
from bot.games.duel.species import BREEDS, TABLE, Kin, grown
from bot.games.duel.species import Species as Species

FIRST_RATING = 1000
BEST_RATING = 4000  # that can be typed or imported


_SPECIES = Typed(
    called=lambda key, rules: TABLE.rows(rules.world)[key].name,
    among=lambda rules: [kin.key for kin in TABLE.offered(rules.world)],
)


class Ability(StrEnum):
    """The general abilities, of which a duellist has two."""

    QUICK_RECOVERY = "quick_recovery"
    FEINT = "feint"
    SECOND_WIND = "second_wind"

    @property
    def label(self) -> str:
        """The name in the rulebook."""
        return self.replace("_", " ").title()


class Form(StrEnum):
    """A duellist's shapes. A species that cannot change has only the first."""

    NATURAL = "natural"
    DIRE = "dire"
    UPRIGHT = "upright"


_FORMS = tuple(Form)


class Duellist(Sheet):
    """Heights are in inches and weights in pounds. The ranges leave a GM more room than the builder gives."""

    species: Annotated[str, _SPECIES] = Species.WOLF
    attack: int = Field(default=3, ge=1, le=20)
    damage: int = Field(default=1, ge=1, le=20)
    dodge: int = Field(default=2, ge=1, le=20)
    stamina: int = Field(default=4, ge=1, le=20)
    abilities: Annotated[tuple[Ability, ...], Typed(most=2, called=lambda ability, _: Ability(ability).label)] = (
        Ability.QUICK_RECOVERY,
        Ability.SECOND_WIND,
    )
    age: int = Field(default=4, ge=0, le=30)
    alpha: bool = False
    height: int = Field(default=32, ge=1, le=120)
    weight: int = Field(default=90, ge=1, le=1000)
    form: Form = Form.NATURAL  # in which a wolf starts
    dire_height: int = Field(default=42, ge=1, le=120)
    dire_weight: int = Field(default=110, ge=1, le=1000)
    upright_height: int = Field(default=66, ge=1, le=120)
    upright_weight: int = Field(default=125, ge=1, le=1000)
    rating: Annotated[int, Typed(0, BEST_RATING)] = FIRST_RATING
    rated_duels: Annotated[int, BOOKKEEPING] = Field(default=0, ge=0)

    @field_validator("species")
    @classmethod
    def _known_species(cls, key: str, info: ValidationInfo) -> str:
        if key not in TABLE.rows(world_in(info.context)):
            raise ValueError(f"there is no species called “{key[:60]}”")
        return Species(key) if key in BREEDS else key

    def kin(self, world: World) -> Kin:
        """Return the row of this duellist's species."""
        return TABLE.rows(world)[self.species]

    def forms_in(self, world: World) -> tuple[Form, ...]:
        """Return the shapes that this duellist can take without using a post."""
        return _FORMS if self.kin(world).forms else (Form.NATURAL,)

    def first_form_in(self, world: World) -> Form:
        """Return the shape at the start of a fight."""
        return self.form if self.kin(world).forms else Form.NATURAL

    @property
    def forms(self) -> tuple[Form, ...]:
        """The shapes, where the species are as shipped."""
        return self.forms_in(SHIPPED)

    @property
    def first_form(self) -> Form:
        """The first shape, where the species are as shipped."""
        return self.first_form_in(SHIPPED)

    def size_in(self, world: World, form: Form) -> tuple[int, int]:
        """Return the height and weight of a form. Unless its size was built, it grows as a usual wolf's does."""
        if form is Form.NATURAL or self.kin(world).forms:
            return self.size(form)
        return grown(self.height, f"{form}_height"), grown(self.weight, f"{form}_weight")

    def size(self, form: Form) -> tuple[int, int]:
        """Return the height and weight of a form."""
        match form:
            case Form.NATURAL:
                return self.height, self.weight
            case Form.DIRE:
                return self.dire_height, self.dire_weight
            case Form.UPRIGHT:
                return self.upright_height, self.upright_weight


class DuelSettings(Settings):
    """The defaults are the rules as their author wrote them."""

    foresight: ClassVar[int] = 4  # posts that the default move looks ahead

    turn_hours: int = Field(default=72, ge=1, le=720, description="Hours that a player has for each post")
    on_silence: Literal["default", "desk"] = Field(
        default="default", description="A missed post plays the default move (two in a row forfeit) or goes to the desk"
    )
    prose: Literal["required", "optional", "off"] = Field(
        default="required", description="Whether each move comes with a written post"
    )
    recover_limit: int = Field(
        default=0, ge=0, le=20, description="Times a fighter may Recover in one duel; 0 is no limit, and 2 is advised"
    )
    round_cap: int = Field(
        default=30, ge=1, le=100, description="Rounds after which the higher share of Stamina left wins"
    )
    age_cap: int = Field(
        default=0, ge=0, le=20, description="Most Attacks or Dodges that age can give against one foe; 0 is no cap"
    )
    hyena_mercy: bool = Field(default=False, description="Bone Crusher never forces two rests in a row")
    bonuses: bool = Field(default=True, description="Whether rank, height, weight and age give bonuses")
    scenery: bool = Field(default=True, description="Whether the bot sets the scene as a duel opens")


DuelBout: TypeAlias = Bout[Duellist, DuelSettings]


def kin_of(bout: DuelBout, seat: int) -> Kin:
    """Return the species of a seat, as it was at the bell."""
    return bout.entrants[seat].sheet.kin(bout.settings.world)
