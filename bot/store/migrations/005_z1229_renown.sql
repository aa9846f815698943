-- What each school earned in each week of a season.
CREATE TABLE renown (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    season_id INTEGER NOT NULL REFERENCES seasons,
    week_id INTEGER NOT NULL REFERENCES weeks,
    school_id INTEGER NOT NULL REFERENCES schools,
    day TEXT NOT NULL,
    fame INTEGER NOT NULL,
    craft INTEGER NOT NULL,
    war INTEGER NOT NULL,
    feasts INTEGER NOT NULL,
    UNIQUE (week_id, school_id)
);
CREATE INDEX renown_by_league ON renown (league_id);
CREATE INDEX renown_by_season ON renown (season_id);
CREATE INDEX renown_by_school ON renown (school_id);
