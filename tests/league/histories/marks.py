"""No stored sentence gives a number or a member's name without saying so."""

import re

from bot.store import schema, sentences
from tests.league.histories.history import Check

TELLING = re.compile(r"(?<=#)\d+|\bplayer \d+")


def _texts(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
    elif isinstance(value, str):
        yield value


def stored_sentences(db):
    for table, columns in schema.tables(db).items():
        for column in sentences.columns_among(columns):
            read = sentences.unpacked_within if column == "body" else sentences.unpacked
            for text, marks in db.run(f"SELECT {column}, {column}_mentions FROM {table} WHERE {column} != ''"):
                yield from _texts(read(text, marks))


class Marks(Check):
    """Erasure and restore can find every name and number."""

    def __init__(self, history):
        super().__init__(history)
        self.moves = 0

    async def settled(self):
        self.moves += 1
        if self.moves % 20 == 0:  # an undo removes some sentences, so the end alone would not show them all
            await self.finished()

    async def finished(self):
        for text in await self.h.hall.read(lambda s: list(stored_sentences(s.db))):
            marked = {(each.start, each.end) for each in sentences.mentions_in(text)}
            for found in TELLING.finditer(text):
                assert found.span() in marked, f"{found[0]} is unmarked in: {text}"
