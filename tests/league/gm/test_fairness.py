import pytest

from bot.engine import revision
from bot.engine.world import SHIPPED
from bot.league.core.catalogue import GAMES
from bot.league.gm import fairness


def judged(table, like, game="arena", *, copy=True, bouts=1, seconds=60, **cells):
    tables = GAMES[game].tables
    draft = revision.drafted(tables, SHIPPED)
    row = next(row for row in draft[table] if row["name"] == like)
    if copy:
        draft[table].append(row | cells)
    else:
        row.update(cells)
    return fairness.judge(
        game, GAMES[game].settings(), SHIPPED, revision.revised(tables, SHIPPED, draft), bouts, seconds
    )


@pytest.mark.parametrize(
    ("cells", "warning"),
    [({"damage": 30, "attack": 3}, "Stronger than its peers"), ({}, ""), ({"attack": -3}, "Weaker than its peers")],
)
def test_a_weapon_is_set_beside_those_of_its_price(cells, warning):
    (verdict,) = judged("Gear", "Longsword", name="Sunblade", bouts=72, **cells).verdicts
    assert (verdict.score.name, verdict.score.rank, verdict.warning) == ("Sunblade", "280 gold", warning)
    assert {peer.name for peer in verdict.peers} == {"Longsword", "Rapier", "Flail"}


def test_a_copy_fares_exactly_as_its_original():
    (verdict,) = judged("House", "Gallows Finch", name="Goblin King").verdicts
    assert verdict.score.share == next(peer.share for peer in verdict.peers if peer.name == "Gallows Finch")


def test_a_change_to_gear_tries_the_opponents_who_carry_it():
    report = judged("Gear", "Claws", copy=False, damage=9)
    assert {each.score.name for each in report.verdicts} == {"Claws", "Sand Lion", "Cave Bear"}


def test_words_alone_need_no_trial():
    assert judged("Gear", "Mace", copy=False, name="Holy mace", note="Blessed.") == fairness.Report([], [])


def test_what_there_is_no_time_for_is_named():
    assert judged("Gear", "Mace", name="Holy mace", seconds=-1) == fairness.Report([], ["Holy mace"])


def test_a_species_is_set_beside_the_others_in_as_few_duels_as_settle_it(monkeypatch):
    templates = GAMES["duel"].templates
    monkeypatch.setattr(type(GAMES["duel"]), "templates", lambda _game, rules: templates(rules)[:1])
    (verdict,) = judged("Species", "Cat", "duel", name="Fox", bouts=400).verdicts
    assert {peer.name: peer.share for peer in verdict.peers}["Cat"] == verdict.score.share
    assert (verdict.score.bouts, verdict.score.margin) == (2, 0)


def test_a_schools_weapon_is_set_beside_those_of_its_price():
    (verdict,) = judged("Gear", "Longsword", "schools", name="Sunblade", dice=5, bouts=33).verdicts
    assert verdict.score.share > max(peer.share for peer in verdict.peers)
    assert {peer.name for peer in verdict.peers} == {"Longsword", "Mace", "Shortsword"}
