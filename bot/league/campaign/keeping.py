"""Schools as the keepers of their gladiators, and of the money."""

from bot.engine.errors import Refusal
from bot.engine.fights import Banner
from bot.engine.names import counted
from bot.games.schools.campaign import kit
from bot.games.schools.campaign.goods import wares_of
from bot.league.campaign import clock, steering, weeks
from bot.league.campaign.founding import has_had_its_first
from bot.league.campaign.realm import Realm
from bot.league.core.keeper import Founding, Keeper
from bot.league.core.session import Action, Session
from bot.league.fighters.finding import NeedsFighter
from bot.store import schools
from bot.store.actions import Entry
from bot.store.fighters import Fighter
from bot.store.ledger import Account
from bot.store.schools import School


def _school(s: Session, user_id: int, otherwise: str) -> School:
    if school := schools.owned(s.db, s.league.id, user_id):
        return school
    raise Refusal(otherwise)


class Schools(Keeper):
    """Every player's gladiator belongs to that player's one school."""

    noun = "school"
    own_money = False
    own_fights = True
    counters = ("/auction list", "/school bank", "/orders")
    founding = Founding(
        "found-school",
        "Found a school",
        "Found a school and make its first gladiator below. A new campaign begins a day after its first school, "
        "or on `/gm week start`. Plan each week with `/orders`, and see `/help` for the rest.",
    )
    head_start = Founding(
        "quick-start",
        "Quick start",
        "With a quick start, a player's first school gets a camp and three gladiators, "
        "so week 1 has a real choice in it. "
        "Without one, a school that lives by craft has little chance in the first season.",
    )
    undo_warning = "Sealed orders and bids may go too, with what their schools did afterwards."
    replacement = "/school recruit"
    left_behind = (
        "Open orders, standing orders and bids did not move with the league. "
        "Give them again with /fighter edit and, while a week is open, /orders and /auction bid."
    )

    def limit(self, s: Session, user_id: int) -> tuple[int, str]:
        _school(s, user_id, "Every gladiator here belongs to a school, so a claim needs one. See /school found.")
        return s.league.rules.school_size, "school_size"

    def admit(self, s: Session) -> None:
        if not (school := schools.owned(s.db, s.league.id, s.user_id)):
            advice = "Every gladiator here belongs to a school. Start yours with /school found."
            raise NeedsFighter(advice, s.league.id, moot=True)
        if has_had_its_first(s, school.id):
            raise Refusal(f"{school.name} has had its first gladiator. Hire more with /school recruit.")
        if sum(not member.gone for member in schools.members(s.db, school.id)) >= (limit := s.league.rules.school_size):
            raise Refusal(f"A school can have {counted(limit, 'gladiator')}. Try /fighter retire first.")

    def way_back(self, s: Session) -> str:
        school = schools.owned(s.db, s.league.id, s.user_id)
        if school and has_had_its_first(s, school.id):
            return f"{school.name} can hire one for nothing with /school recruit."
        return ""

    def can_keep(self, s: Session, user_id: int) -> bool:
        return bool(schools.owned(s.db, s.league.id, user_id))

    def take_in(self, act: Action, fighter: Fighter) -> None:
        if fighter.owner_id and (school := schools.owned(act.db, act.league.id, fighter.owner_id)):
            fighter.school_id = school.id
            act.touch(fighter, school)

    def let_go(self, act: Action, fighter: Fighter) -> None:
        if (school := act.db.find(School, fighter.school_id)) and school.owner_id and not school.closed:
            clock.stop_waiting(act, school.id)

    def require_transferable(self, fighter: Fighter) -> None:
        if fighter.school_id:
            raise Refusal("A gladiator goes with their school. Use /gm school transfer.")

    def banner(self, s: Session, fighter: Fighter) -> Banner | None:
        school = s.db.find(School, fighter.school_id)
        return Banner(school.name, school.colour) if school else None

    def account_of(self, s: Session, fighter: Fighter) -> Account:
        return s.db.find(School, fighter.school_id) or fighter

    def shared_account(self, s: Session) -> Account:
        return _school(s, s.user_id, "Money here belongs to a school. Start yours with /school found.")

    def in_use(self, s: Session, league_id: int) -> bool:
        return bool(schools.in_league(s.db, league_id))

    def whole_of(self, s: Session, entry: Entry) -> Entry:
        return clock.closing_behind(s, entry) or entry

    def goes_with(self, s: Session, fighter: Fighter) -> list[str]:
        school = s.db.find(School, fighter.school_id)
        sheet = s.league.game.open_sheet(fighter.sheet, s.league.world)
        gear = wares_of(s.league.world).inventory(kit.carried(sheet))
        if not school:
            return []
        advice = f" To keep it for {school.name}, first use /fighter equip." if sheet.hired or fighter.fights else ""
        lines, realm = [f"Their gear goes with them: {gear}.{advice}"] if gear else [], Realm(s)
        realm.world.members.pop(fighter.id, None)
        if realm.week and realm.week.deadline > s.league_time and weeks.all_ready(realm):
            lines.append(f"Week {realm.week.number} closes at once, since it waits for no other school.")
        return lines

    def losses(self, s: Session, user_id: int) -> list[str]:
        school = schools.owned(s.db, s.league.id, user_id)
        return [f"{school.name} closes."] if school else []

    def see_out(self, act: Action, user_id: int) -> None:
        if school := schools.owned(act.db, act.league.id, user_id):
            steering.close_school(act, school)
