-- Shows, tournaments and the digest. A column named next_at is on the league's clock: the real instant plus the
-- league's day_offset, so that it follows /gm advance and a pause without being written again.

CREATE TABLE shows (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    name TEXT NOT NULL,
    stage TEXT NOT NULL,
    status TEXT NOT NULL,
    due_at INTEGER,
    aired_at INTEGER
);
CREATE INDEX shows_by_league ON shows (league_id, status);
CREATE INDEX shows_by_due ON shows (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX shows_on_air ON shows (id) WHERE status = 'on air';

CREATE TABLE segments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    show_id INTEGER NOT NULL REFERENCES shows,
    match_id INTEGER REFERENCES matches,
    roleplay_id INTEGER REFERENCES roleplays,
    position REAL NOT NULL,
    status TEXT NOT NULL
);
CREATE INDEX segments_by_league ON segments (league_id);
CREATE INDEX segments_by_show ON segments (show_id, position);
CREATE INDEX segments_by_match ON segments (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX segments_by_roleplay ON segments (roleplay_id) WHERE roleplay_id IS NOT NULL;
CREATE INDEX matches_awaiting_a_show ON matches (created_at) WHERE status = 'booked';

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    seeding TEXT NOT NULL,
    type TEXT NOT NULL,
    prize INTEGER NOT NULL,
    title_id INTEGER REFERENCES titles,
    rest_days INTEGER NOT NULL,
    status TEXT NOT NULL,
    due_at INTEGER,
    ended_on TEXT
);
CREATE INDEX tournaments_by_league ON tournaments (league_id, status);
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_by_title ON tournaments (title_id) WHERE title_id IS NOT NULL;

CREATE TABLE contestants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    fighter_id INTEGER NOT NULL REFERENCES fighters,
    seed INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL,
    place INTEGER,
    prize INTEGER NOT NULL,
    UNIQUE (tournament_id, fighter_id)
);
CREATE INDEX contestants_by_league ON contestants (league_id);
CREATE INDEX contestants_by_fighter ON contestants (fighter_id);

-- Its two sides and its winner are seeds, not ids.
CREATE TABLE pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    one INTEGER,
    other INTEGER,
    match_id INTEGER REFERENCES matches,
    next_at INTEGER,
    days_waited INTEGER NOT NULL,
    replay INTEGER NOT NULL,
    decision TEXT,
    winner INTEGER
);
CREATE INDEX pairings_by_league ON pairings (league_id);
CREATE INDEX pairings_by_tournament ON pairings (tournament_id);
CREATE INDEX pairings_by_match ON pairings (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX pairings_undecided ON pairings (id) WHERE decision IS NULL;

-- Bookkeeping: where each league's next digest begins, by its calendar and by the real clock.
CREATE TABLE digests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL UNIQUE,
    since_day TEXT NOT NULL,
    since_at INTEGER NOT NULL,
    next_at INTEGER NOT NULL
);
