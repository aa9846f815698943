-- The weekly campaign of the schools game.

CREATE TABLE weeks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    number INTEGER NOT NULL,
    phase TEXT NOT NULL,
    held INTEGER NOT NULL,
    theme TEXT NOT NULL,
    purse INTEGER NOT NULL,
    seed TEXT NOT NULL,
    day_offset INTEGER NOT NULL,
    deadline INTEGER NOT NULL,
    due_at INTEGER,
    land TEXT NOT NULL,
    UNIQUE (league_id, number)
);
CREATE INDEX weeks_by_due ON weeks (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX weeks_closed ON weeks (id) WHERE phase = 'closed';

-- Begun when a week closes, and written when it ends.
CREATE TABLE chronicles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    week_id INTEGER NOT NULL UNIQUE REFERENCES weeks,
    news TEXT NOT NULL
);
CREATE INDEX chronicles_by_league ON chronicles (league_id);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    week_id INTEGER NOT NULL REFERENCES weeks,
    school_id INTEGER NOT NULL REFERENCES schools,
    lines TEXT NOT NULL,
    UNIQUE (week_id, school_id)
);
CREATE INDEX reports_by_league ON reports (league_id);
CREATE INDEX reports_by_school ON reports (school_id);

CREATE TABLE estates (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    school_id INTEGER NOT NULL UNIQUE REFERENCES schools,
    founded INTEGER NOT NULL,
    heard INTEGER NOT NULL,
    ready INTEGER NOT NULL,
    holdings TEXT NOT NULL
);
CREATE INDEX estates_by_league ON estates (league_id);

CREATE TABLE enmities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    school_id INTEGER NOT NULL REFERENCES schools,
    foe_id INTEGER NOT NULL REFERENCES schools,
    UNIQUE (school_id, foe_id)
);
CREATE INDEX enmities_by_league ON enmities (league_id);
CREATE INDEX enmities_by_foe ON enmities (foe_id);

-- Orders, lots and bids last until the end of the week in which they were made.
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    fighter_id INTEGER NOT NULL UNIQUE REFERENCES fighters,
    task TEXT NOT NULL,
    remark TEXT NOT NULL
);
CREATE INDEX orders_by_league ON orders (league_id);

CREATE TABLE lots (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    school_id INTEGER REFERENCES schools,
    item TEXT NOT NULL,
    quantity INTEGER NOT NULL,
    reserve INTEGER NOT NULL
);
CREATE INDEX lots_by_league ON lots (league_id);
CREATE INDEX lots_by_school ON lots (school_id);

CREATE TABLE bids (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    school_id INTEGER NOT NULL REFERENCES schools,
    lot_id INTEGER REFERENCES lots,
    fighter_id INTEGER UNIQUE REFERENCES fighters,
    stat TEXT NOT NULL,
    amount INTEGER NOT NULL,
    UNIQUE (lot_id, school_id)
);
CREATE INDEX bids_by_league ON bids (league_id);
CREATE INDEX bids_by_school ON bids (school_id);

-- The matches of a week.
CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    week_id INTEGER NOT NULL REFERENCES weeks,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches,
    hex TEXT NOT NULL,
    round INTEGER NOT NULL
);
CREATE INDEX fixtures_by_league ON fixtures (league_id);
CREATE INDEX fixtures_by_week ON fixtures (week_id);
