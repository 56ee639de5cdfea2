-- Fair dice, deadlines, classic clients, and links to private tables.
ALTER TABLE tables ADD seed TEXT;
ALTER TABLE tables ADD key TEXT;
ALTER TABLE matches ADD salts TEXT NOT NULL DEFAULT '["",""]';
ALTER TABLE players ADD fleeting INTEGER NOT NULL DEFAULT 0;

-- See gamelobby/store/recent.py. In both, a record is a list of its fields.
CREATE TABLE recent (id INTEGER PRIMARY KEY, batch TEXT NOT NULL);
CREATE TABLE logs (id INTEGER PRIMARY KEY, match INTEGER NOT NULL, plies TEXT NOT NULL);
CREATE INDEX logs_by_match ON logs (match);

INSERT INTO logs (match, plies)
SELECT match, json_group_array(json_array(
    match, ply, seat, move, public, json(notices), json(undoes),
    json(CASE WHEN held THEN 'true' ELSE 'false' END), json(clock_ms)
)) FROM plies GROUP BY match;
DROP TABLE plies;

-- Ratings. A rating is a mean and a deviation.
CREATE TABLE ratings (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    rating TEXT NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

CREATE TABLE rated (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    match INTEGER NOT NULL,
    ended_ms INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    score REAL NOT NULL,
    rating TEXT NOT NULL,
    PRIMARY KEY (player, game, match)
) WITHOUT ROWID;

CREATE INDEX rated_in_order ON rated (player, game, ended_ms);

-- Tournaments.
ALTER TABLE tables ADD tournament INTEGER;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    settings TEXT NOT NULL,
    status TEXT NOT NULL,
    round INTEGER NOT NULL,
    pairings INTEGER NOT NULL,
    fixtures INTEGER NOT NULL,
    decided INTEGER NOT NULL
);

CREATE TABLE entrants (
    tournament INTEGER NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    seed INTEGER NOT NULL,
    status TEXT NOT NULL,
    tally TEXT,
    rating TEXT,
    PRIMARY KEY (tournament, player)
) WITHOUT ROWID;

CREATE TABLE fixtures (
    tournament INTEGER NOT NULL,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    pairing INTEGER NOT NULL,
    seats TEXT NOT NULL,
    winner INTEGER,
    reason TEXT,
    match INTEGER,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;

CREATE INDEX undecided_fixtures ON fixtures (tournament, number) WHERE reason IS NULL;
