"""From first sight to a first fight, by every route, and what is offered after it."""

import discord
import pytest

from bot.league.core.catalogue import GAMES
from tests.support.server import Form, Person

EVERY_GAME = pytest.mark.parametrize("game", ["arena", "wrestling", "duel", "schools"])


class Newcomer(Person):
    """A member who counts their commands, presses and submitted forms."""

    presses = 0

    def answer(self, result):
        self.presses += 1
        return super().answer(result)

    async def introduce(self, form, name="Zed", **answers):
        names = {"name": f"School of {name}", "gladiator": name} if "gladiator" in form.inputs else {"name": name}
        return await form.submit(**names, **answers)


def newcomer(server, name="zed"):
    return Newcomer(server.member(name).actor, server.channel)


def in_the_channel(server):
    """Return what the bot has posted there, without Discord's own lines about threads."""
    return [seen for seen in server.public(server.channel) if seen.message.type is discord.MessageType.default]


async def begun(server):
    sql = "SELECT count(*) FROM matches WHERE bout IS NOT NULL"
    return await server.office.database.read(lambda db: db.column(sql)[0])


@EVERY_GAME
async def test_every_route_to_a_first_fight_takes_three_presses_at_most(server, game):
    await server.found(game)
    welcome, presses = server.posted("Welcome to"), {}

    for label in [each for each in welcome.buttons if each.startswith(("Create", "Found"))]:
        ann = newcomer(server, label)
        made = await ann.introduce(await ann.click(welcome, label), f"Ann {len(presses)}")
        assert "It's on" in await ann.click(made, "Fight now")
        presses[label.split()[0]] = ann.presses

    bo = newcomer(server, "bo")
    await server.red.slash("challenge")
    assert "It's on: Brakka" in await bo.introduce(await bo.click(server.posted("Accept"), "Accept"), "Bo")
    presses["Accept"] = bo.presses

    cy, house = newcomer(server, "cy"), GAMES[game].builder.house[0].name
    refusal = await cy.slash("challenge", opponent=house)
    assert "It's on: Cy" in await cy.introduce(await cy.click(refusal, refusal.buttons[0]), "Cy")
    presses["/challenge"] = cy.presses

    di = newcomer(server, "di")
    assert "waits for Solène" in await di.introduce(await di.menu("Challenge", server.blue.actor), "Di")
    await server.blue.click(await server.blue.slash("me"), "Accept")
    presses["Challenge"] = di.presses

    ed = newcomer(server, "ed")
    assert "It's on: Ed" in await ed.introduce(await ed.click(await ed.slash("me"), "Fight now"), "Ed")
    presses["/me"] = ed.presses

    fay = newcomer(server, "fay")
    begins = await fay.click(await fay.slash("fighter create", name="Fay", template=server.templates[0]), "Fight now")
    assert "It's on: Fay" in (await fay.introduce(begins, "Fay") if game == "schools" else begins)
    presses["/fighter create"] = fay.presses

    if game == "schools":
        gil = newcomer(server, "gil")
        school = await gil.slash("school found", name="Elm", colour="teal")
        assert "It's on: Gil" in await gil.introduce(await gil.click(school, "Fight now"), "Gil")
        presses["/school found"] = gil.presses

    usual = {"Create": 3, "Accept": 2, "/challenge": 3, "Challenge": 2, "/me": 3, "/fighter create": 2}
    assert presses == usual | ({"Found": 3, "/fighter create": 3, "/school found": 3} if game == "schools" else {})
    assert await begun(server) == len(presses)


async def test_the_welcome_is_pinned_where_that_is_allowed_and_else_only_posted(server):
    await server.found("arena", cast=False)
    assert [seen.message.pinned for seen in server.public() if "Welcome to" in seen] == [True]
    rule = discord.PermissionOverwrite(manage_messages=False, pin_messages=False)
    strict = server.guild.create_text_channel("strict", overwrites={server.guild.default_role: rule})
    await server.gm.at(strict).slash("league move")
    await server.wait(hours=1)
    assert [seen.message.pinned for seen in server.public(strict) if "Welcome to" in seen] == [False]
    assert "could not" not in await server.gm.at(strict).slash("gm desk")


async def test_a_place_in_a_tournament_or_on_fight_night_takes_three_presses_at_most(server):
    await server.found("arena")
    await server.gm.slash("gm tournament create", name="The Cup")
    await server.gm.click(server.posted("Welcome to"), "Start")
    zed, yan = newcomer(server), newcomer(server, "yan")
    assert "Zed is in The Cup" in await zed.introduce(await zed.click(server.posted("Sign up"), "Sign up"))
    listed = await yan.click(server.posted("Book me"), "Book me")
    await yan.introduce(await yan.click(listed, "Create"), "Yan")
    assert (zed.presses, yan.presses) == (2, 3)
    assert "Stop booking me" in (await yan.slash("me")).buttons


async def test_sign_up_goes_on_through_the_builder(server):
    await server.found("arena", cast=False)
    await server.gm.slash("gm tournament create", name="The Cup")
    zed = newcomer(server)
    bench = await zed.introduce(await zed.click(server.posted("Sign up"), "Sign up"), template=["(own)"])
    assert "carries on" in bench
    assert "Zed is in The Cup" in await zed.click(await zed.click(bench, "Random"), "Confirm")


async def test_a_build_that_is_opened_afresh_has_no_errand(server):
    await server.found("arena")
    await server.red.slash("challenge")
    zed = newcomer(server)
    await zed.introduce(await zed.click(server.posted("Accept"), "Accept"), template=["(own)"])
    assert "Fight now" in (await zed.click(await zed.slash("fighter create", name="Zed"), "Confirm")).buttons
    assert await begun(server) == 0


async def test_a_taken_name_loses_neither_the_form_nor_the_errand(server):
    await server.found("arena")
    await server.red.slash("challenge")
    zed = newcomer(server)
    refusal = await zed.introduce(await zed.click(server.posted("Accept"), "Accept"), "Brakka")
    assert "It's on" in await zed.introduce(await zed.click(refusal, "Edit"))


async def test_a_school_whose_gladiator_is_refused_keeps_its_errand(server):
    await server.found("schools")
    await server.red.slash("challenge")
    zed = newcomer(server)
    form = await zed.click(server.posted("Accept"), "Accept")
    school = await form.submit(name="Elm", gladiator="Brakka")
    assert "already has a fighter called Brakka" in school
    assert "It's on" in await zed.introduce(await zed.click(school, "Create a gladiator"))


async def test_one_who_is_beaten_to_a_challenge_is_offered_the_house(server):
    await server.found("arena")
    await server.red.slash("challenge")
    zed, card = newcomer(server), server.posted("Accept")
    form = await zed.click(card, "Accept")
    await server.blue.click(card, "Accept")
    late = await zed.introduce(form)
    assert "already been accepted" in late
    assert "It's on: Zed" in await zed.click(late, "Fight now")


async def test_a_fighter_who_awaits_approval_accepts_nothing(server):
    await server.found("arena")
    await server.set(review_fighters="on")
    await server.red.slash("challenge")
    zed = newcomer(server)
    assert "Once they are approved" in await zed.introduce(await zed.click(server.posted("Accept"), "Accept"))
    assert await begun(server) == 0


async def test_first_fights_take_a_message_each_and_opponents_vary(server):
    await server.found("arena", cast=False)
    before = len(in_the_channel(server))
    for name in ("Ann", "Bo", "Cy", "Di"):
        person = server.member(name)
        await person.click(await server.enter(person, name), "Fight now")
    results = in_the_channel(server)[before:]
    assert len(results) == 4
    for result, opponent in zip(results, ("Turnip Tam", "Odile Ashgrove", "Turnip Tam", "Gallows Finch"), strict=True):
        assert " beats " in result
        assert opponent in result


async def test_a_first_fight_long_after_the_arrival_is_posted_anew(server):
    await server.found("arena", cast=False)
    await server.enter(server.red, "Brakka")
    await server.wait(hours=1)
    await server.red.click(await server.red.slash("me"), "Fight now")
    news, result = in_the_channel(server)[-2:]
    assert news.text == "A new gladiator enters The Pit: Brakka."
    assert " beats " in result


async def test_the_members_menu_asks_only_what_is_not_clear(server):
    await server.found("arena", fighters_per_player=2)
    await server.enter(server.blue, "Tove")
    stats = await server.green.menu("Stats", server.blue.actor)
    assert stats.text.startswith("Solène")
    assert "Tove" in stats.buttons
    assert "has no fighter" in await server.red.menu("Challenge", server.green.actor)
    assert "That is you" in await server.red.menu("Challenge", server.red.actor)
    form = await server.red.menu("Challenge", server.blue.actor)
    assert isinstance(form, Form)
    assert list(form.inputs) == ["opponent"]
    assert "waits for Tove" in await form.submit(opponent=[form.inputs["opponent"]["options"][1]["value"]])


async def test_the_members_menu_asks_which_league(server):
    await server.found("arena")
    await server.gm.at(server.guild.create_text_channel("ring")).slash("league create", name="Ring", game="wrestling")
    red = server.red.at(server.guild.create_text_channel("lounge"))
    assert "waits for Solène" in await red.click(await red.menu("Challenge", server.blue.actor), "The Pit")


async def test_me_has_money_challenges_and_invitations_with_their_buttons(server):
    await server.found("wrestling")
    await server.red.slash("challenge", opponent="Solène")
    mine = await server.red.slash("me")
    assert "$" in mine
    assert "Your challenge #1: Brakka vs Solène" in mine
    assert "withdrawn" in await server.red.click(mine, "Withdraw #1")
    await server.red.slash("fighter team", partner="Solène", name="The Pair")
    await server.blue.click(await server.blue.slash("me"), "Accept")
    assert "Team: The Pair" in await server.red.slash("stats")
    await server.fight()
    assert "waits for Brakka" in await server.blue.click(await server.blue.slash("me"), "Rematch #2")


async def test_the_builder_shows_the_result_and_warns_of_unspent_points(server):
    await server.found("wrestling", cast=False)
    bench = await server.red.slash("fighter create", name="Zed")
    assert "Ratings" in bench.text.partition("The result")[2]
    assert "Level 3 offense" in await server.red.click(bench, "Sheet")
    bench = await server.red.select(bench, server.templates[0])
    assert "unspent" not in bench
    form = await server.red.click(bench, "Body")
    key, shown = next(iter(form.inputs.items()))
    lower = await form.submit(**{key: [shown["options"][0]["value"]] if "options" in shown else "1"})
    assert "unspent" in lower
    assert "Confirm" in lower.buttons


async def test_the_shop_is_paged_and_explains_its_terms(server):
    await server.found("arena")
    pages = [await server.red.click(await server.red.slash("shop"), "Weapons")]
    while "Next" in pages[-1].buttons:
        pages.append(await server.red.click(pages[-1], "Next"))
    assert len(pages) == 3
    assert sum(page.text.count(" gold\n") for page in pages) == 14
    for page in pages:
        assert ("piercing" in page) == ("Piercing halves protection." in page)
        assert ("shock" in page) == ("Shock drains Fatigue through any armour." in page)


async def test_a_recruit_with_nothing_to_equip_is_told_where_gear_comes_from(server):
    await server.found("schools")
    await server.red.slash("school recruit", name="Pip")
    assert "Win gear under Auctions" in await server.red.select(await server.red.slash("fighter equip"), "Pip")
    await server.gm.slash("gm week start")
    orders = await server.red.slash("orders")
    assert "Not possible" not in orders
    assert "bid for the trainer" in await server.red.click(orders, "Other orders")


async def test_a_result_leads_on_to_the_shop_and_a_rematch(server):
    await server.found("wrestling")
    await server.fight(type="cage")
    result = server.posted("Rematch")
    assert (await server.blue.click(result, "Shop")).text.startswith("Shop: Solène")
    assert "Only those who fought" in await server.green.click(result, "Rematch")
    assert "waits for Brakka" in await server.blue.click(result, "Rematch")
    assert "already proposed" in await server.red.click(result, "Rematch")
    assert "Solène vs Brakka\nSteel cage" in server.posted("Accept")


async def test_undoing_a_first_fight_takes_its_result_off_the_card(server):
    await server.found("arena", cast=False)
    await server.red.click(await server.enter(server.red, "Brakka"), "Fight now")
    await server.gm.click(await server.gm.slash("gm undo", reason="A test"), "Confirm")
    await server.wait(seconds=5)
    assert not [seen for seen in server.public() if "Rematch" in seen.buttons]


async def test_a_rankings_figures_are_under_its_name(server):
    await server.found("arena")
    assert (await server.red.slash("rankings")).text.splitlines()[1:3] == [
        "` 1` **Brakka**",
        "\u2003\u2003Ratio 1.00 · 0–0",
    ]


async def test_orders_for_an_empty_school_go_on_once_it_has_a_gladiator(server):
    await server.found("schools", cast=False)
    await server.red.slash("school found", name="Kiln Street", colour="red")
    await server.gm.slash("gm week start")
    form = await server.red.click(await server.red.slash("orders"), "Create a gladiator")
    assert "orders for week 1" in await form.submit(name="Vex")


async def test_a_second_book_me_is_not_logged_and_a_paused_league_promises_no_times(server):
    await server.found("arena")
    await server.gm.click(server.posted("Start fight night"), "Start fight night")
    for _ in range(2):
        assert "You are on the list" in await server.red.click(server.posted("Book me"), "Book me")
    assert (await server.gm.slash("gm log")).text.count("fight night.") == 1
    await server.red.slash("challenge", opponent="Solène")
    await server.gm.slash("gm tournament create", name="The Cup")
    await server.wait(days=1, hours=1)

    async def timed():
        seen = [await server.blue.slash("week"), await server.red.slash("me"), *server.public()]
        return [each.text.splitlines()[0] for each in seen if "<t:" in each.text.partition("Notices")[0]]

    before = await timed()
    assert len(before) == 6
    await server.gm.slash("league pause")
    assert await timed() == []
    await server.gm.slash("league resume")
    assert await timed() == before


async def test_a_rebuild_promises_no_money_and_greets_no_newcomer(server):
    await server.found("arena")
    await server.office.database.write(lambda db: db.rewrite("UPDATE fighters SET may_rebuild = 1"))
    wallet = await server.red.slash("wallet")
    bench = await server.red.click(await server.red.slash("me"), "Rebuild")
    assert "It pays out no money" in bench
    done = await server.red.click(bench, "Confirm")
    assert (done.text.splitlines()[0], done.buttons) == ("Brakka is rebuilt", ["Sheet"])
    assert (await server.red.slash("wallet")).text == wallet.text


async def test_a_paused_campaign_and_its_desk_promise_no_times(server):
    await server.found("schools")
    await server.gm.slash("gm week start")
    await server.set(review_fighters="on")
    await server.enter(server.green, "Vex")

    async def timed():
        seen = [await server.red.slash("auction list"), await server.gm.slash("gm desk")]
        return ["<t:" in each for each in (*seen, server.posted("Week 1 begins"), server.posted("Approve"))]

    assert await timed() == [True] * 4
    await server.gm.slash("league pause")
    assert await timed() == [False] * 4
    await server.gm.slash("league resume")
    assert await timed() == [True] * 4
