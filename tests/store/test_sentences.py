"""Sentences keep their mentions through composing, storing and revising."""

import pickle

import pytest
from pydantic import ValidationError

from bot.store.petitions import PetitionRow
from bot.store.sentences import About, joined, member, mentions_in, packed_within, revised, say, unpacked_within


def marked(text):
    return [(each.about, each.id, text[each.start : each.end]) for each in mentions_in(text)]


def test_only_the_values_are_marked_and_not_text_that_looks_like_them():
    text = say("{} won match #{match} for {}, by {:,}.", "Match #3 {x}", member(9, "Ada"), 1000, match=12)
    assert text == "Match #3 {x} won match #12 for Ada, by 1,000."
    assert marked(text) == [(About.MATCH, 12, "12"), (About.MEMBER, 9, "Ada")]


def test_mentions_survive_quoting_joining_adding_and_the_trip_to_the_worker():
    first = say("Paused match #{match}.", match=7)
    text = "So: " + joined("\n", ["", say("Undid action #{action}: {}", first, action=40), None, member(9, "Bo")]) + "!"
    assert text == "So: Undid action #40: Paused match #7.\nBo!"
    expected = [(About.ACTION, 40, "40"), (About.MATCH, 7, "7"), (About.MEMBER, 9, "Bo")]
    assert marked(text) == marked(pickle.loads(pickle.dumps(text))) == expected


def test_revising_one_mention_moves_the_others():
    text = say("{} and {} in #{match}", member(1, "Al"), member(2, "Bo"), match=5)
    text = revised(text, lambda found, _: "somebody" if found.id == 1 else None)
    assert text == "somebody and Bo in #5"
    assert marked(text) == [(About.MEMBER, 2, "Bo"), (About.MATCH, 5, "5")]


def row(**values):
    return PetitionRow(league_id=1, kind="Claim", due_at=None, body="{}", **values)


def test_a_row_keeps_its_mentions_in_step_with_its_text():
    made = row(outcome=say("Match #{match} is off.", match=4))
    assert marked(PetitionRow.model_validate(made.model_dump()).outcome) == [(About.MATCH, 4, "4")]
    made.outcome = "Match #4 is a fine name."
    assert marked(PetitionRow.model_validate(made.model_dump()).outcome) == []


def test_a_row_from_before_mentions_is_unmarked_as_a_whole():
    assert marked(row(outcome="It is off.", outcome_mentions=None).outcome) == [(About.UNMARKED, 0, "It is off.")]


@pytest.mark.parametrize("stored", ['[["match",1,2,99]]', '[["match",1,3,4],["match",1,0,1]]', '[["x",1,0,1]]', "{"])
def test_mentions_that_do_not_fit_are_refused(stored):
    with pytest.raises(ValidationError):
        row(outcome="It is off.", outcome_mentions=stored)


def test_a_document_keeps_mentions_at_any_depth():
    stored = packed_within({"lines": ["plain", member(9, "Ada")]})
    lines = unpacked_within('{"lines": ["plain", "Ada"]}', stored)["lines"]
    assert list(map(marked, lines)) == [[], [(About.MEMBER, 9, "Ada")]]
