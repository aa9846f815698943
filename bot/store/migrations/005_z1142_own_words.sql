-- A fighter's entrance and victory line, with a row for each player who has written them. The latest is used.
CREATE TABLE own_words (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    fighter_id INTEGER NOT NULL REFERENCES fighters,
    author_id INTEGER NOT NULL,
    entrance TEXT NOT NULL,
    victory TEXT NOT NULL
);
CREATE INDEX own_words_by_league ON own_words (league_id);
CREATE INDEX own_words_by_fighter ON own_words (fighter_id);
CREATE INDEX own_words_by_author ON own_words (author_id);
