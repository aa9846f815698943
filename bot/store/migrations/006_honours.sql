-- Whose a laurel is, since a name can be changed, or taken over from someone who has retired.
ALTER TABLE laurels ADD COLUMN fighter_id INTEGER;
ALTER TABLE laurels ADD COLUMN school_id INTEGER;

-- An older one goes to the last who had its name when the season ended. One whose holder was renamed stays nobody's.
UPDATE laurels SET school_id = (
    SELECT max(schools.id) FROM renown JOIN schools ON schools.id = renown.school_id
    WHERE renown.season_id = laurels.season_id AND schools.name = laurels.holder
) WHERE kind IN ('place', 'champion');

UPDATE laurels SET fighter_id = (
    SELECT max(fighters.id) FROM fighters JOIN seasons ON seasons.id = laurels.season_id
    WHERE fighters.league_id = laurels.league_id AND fighters.name = laurels.holder AND created_at <= ended_at
) WHERE kind NOT IN ('fight', 'tipster') AND school_id IS NULL;

-- Fights are sent first, and are found without reading through a backlog of other news.
CREATE INDEX outbox_fights_by_due ON outbox (due_at) WHERE match_id IS NOT NULL;
