"""The wrestling game, as the league sees it."""

from bot.engine.careers import Counter
from bot.engine.display import Section, Value
from bot.engine.game import Builder, Calendar, Column, Editor, Fights, Game, Roleplays
from bot.games.wrestling import (
    bell,
    broadcast,
    build_columns,
    builder,
    card_file,
    editor,
    house,
    identity,
    payday,
    profile,
    push,
    roleplays,
    scorecard,
    shop,
    stipulations,
    training,
    weeks,
)
from bot.games.wrestling.booth import SCRIPT
from bot.games.wrestling.events import Event, StoredEvent
from bot.games.wrestling.settings import Promotion, buys_experience, currency
from bot.games.wrestling.sheet import Wrestler


def _matches(settings: Promotion) -> Section:
    wear = Value("Stamina", "Every hit costs Stamina. When it runs out you gain a Fatigue and it refills.")
    teams = "Partners share their Stamina, and every tag refills it."
    if not settings.stamina_rules:
        wear = Value("Fatigue", "Every escape from a pin adds a Fatigue, as do Spot moves and the worst falls.")
        teams = "Partners tag in and out, and each has their own Fatigue."
    return Section(
        "Matches",
        (
            Value("Cards", "Whoever has control rolls a move on their card, and the other rolls a defense."),
            wear,
            Value("Pins", "You lose on two dice at or under your Pin rating, plus Fatigue, plus the finisher's bonus."),
            Value("Teams", teams),
            Value("Types", "Give /challenge a type for a triple threat, a battle royal, a ladder, a cage and more."),
        ),
    )


def _guide(settings: Promotion) -> tuple[Section, ...]:
    money = "Matches pay a wage and a purse, and /roleplay pays for promos. Upkeep is due on Mondays."
    experience = "Experience" if buys_experience(settings) else "Matches give experience, which"
    wares = "hospital, managers and dirty tricks" if settings.stratagems else "hospital and managers"
    careers = (
        Value("Push", "Wins lift you through seven levels and losses drop you. Levels give Reversals and Saves."),
        Value("Money", money if settings.money else "This league runs without it. A /roleplay can earn push."),
        Value("Training", f"{experience} buys Talent and new moves at /fighter train."),
        Value("Injuries", f"They add 2 to your pin rolls until healed. /shop has {wares}."),
    )
    return _matches(settings), Section("Careers", careers)


GUIDE = _guide(Promotion())

GAME: Game[Wrestler, Promotion, None, Event] = Game(
    key="wrestling",
    title="Wrestling",
    noun="wrestler",
    blurb="Pro wrestling by cards and dice, with promos, purses and a push up the card",
    guide=GUIDE,
    guide_in=_guide,
    tables=(house.REGULARS, SCRIPT.table),
    script=SCRIPT,
    sheet=Wrestler,
    settings=Promotion,
    builder=Builder(
        pages=builder.pages,
        review=builder.review,
        random=builder.random_answers,
        templates=builder.TEMPLATES,
        house=builder.HOUSE,
        read_sheet=card_file.read_sheet,
        columns={
            "push": Column(
                push.read_push, "A level from I to VII and perhaps its points, such as III, 0.8.", push.write_push
            ),
            "finisher": Column(editor.name_finisher, "The name of their finishing move.", editor.finisher_name),
            **identity.COLUMNS,
        },
        build_columns=build_columns.COLUMNS,
        carry_over=builder.carry_over,
        follow=builder.follow,
    ),
    fights=Fights(
        version=2,
        types=stipulations.TYPES,
        event=StoredEvent,
        endings=("pinfall", "submission", "count-out", "disqualification", "time limit", "double count-out"),
        begin=bell.begin,
        tell=broadcast.tell,
        rolls=scorecard.rolls,
        picture=scorecard.picture,
    ),
    describe=profile.describe,
    condition=profile.condition,
    standing=profile.standing,
    settle=payday.settle,
    editor=Editor(editor.pages, editor.apply),
    calendar=Calendar(weeks.next_due, weeks.run_day, weeks.coming),
    roleplays=Roleplays(roleplays.kinds, roleplays.post, roleplays.judge, roleplays.reject),
    bought_in_secret=("stratagem",),
    stalls={Counter.TRAIN: training.stall, Counter.SHOP: shop.stall},
    currency=currency,
    bar=weeks.bar,
    caveat=payday.over_the_limit,
    trainable=training.waiting,
    read_card=card_file.read_card,
)
