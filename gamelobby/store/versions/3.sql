-- Bots as players, friends, notifications, holidays and deleted accounts.
ALTER TABLE accounts ADD owner INTEGER;
ALTER TABLE accounts ADD friends TEXT NOT NULL DEFAULT '[]';
ALTER TABLE accounts ADD contact TEXT;
ALTER TABLE accounts ADD holidays TEXT;
ALTER TABLE accounts ADD deletion TEXT;

-- A player's matches.
CREATE INDEX matches_of_seat_0 ON matches (json_extract(players, '$[0]'), id);
CREATE INDEX matches_of_seat_1 ON matches (json_extract(players, '$[1]'), id);

-- Where a link to a closed table leads.
CREATE INDEX matches_of_table ON matches (table_id);

-- The rest hold the records in gamelobby/lobby/waiting.py, and standing offers.
CREATE TABLE offers (id INTEGER PRIMARY KEY, ply INTEGER NOT NULL, offers TEXT NOT NULL);

CREATE TABLE club_time (id INTEGER PRIMARY KEY, ms INTEGER NOT NULL);

CREATE TABLE slow_matches (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    seat0 INTEGER NOT NULL,
    seat1 INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    due0 INTEGER,
    due1 INTEGER,
    warn_ms INTEGER NOT NULL,
    asleep INTEGER NOT NULL
);

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    target INTEGER,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    seed TEXT
);

CREATE TABLE letters (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    sender INTEGER NOT NULL,
    sent_ms INTEGER NOT NULL,
    text TEXT NOT NULL,
    table_id INTEGER
);
CREATE INDEX letters_to ON letters (player, id);

CREATE TABLE notifications (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    kind TEXT NOT NULL,
    sender INTEGER,
    about INTEGER
);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    accused INTEGER NOT NULL,
    guest_name TEXT NOT NULL,
    made_ms INTEGER NOT NULL,
    text TEXT NOT NULL,
    chat TEXT NOT NULL
);

-- `gamelobby operator` writes here while the server runs.
CREATE TABLE promotions (id INTEGER PRIMARY KEY, name TEXT NOT NULL, password_hash TEXT);

-- Hosted tournaments: the records in gamelobby/lobby/course_records.py.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    made_ms INTEGER NOT NULL,
    sender INTEGER NOT NULL,
    status TEXT NOT NULL,
    files INTEGER NOT NULL,
    size INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    house TEXT NOT NULL,
    lateness TEXT NOT NULL,
    message TEXT NOT NULL,
    detail TEXT NOT NULL
);

CREATE TABLE file_parts (id INTEGER PRIMARY KEY, data TEXT NOT NULL);

CREATE TABLE course_games (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL,
    kind TEXT NOT NULL,
    seeding TEXT NOT NULL,
    versions TEXT NOT NULL,
    winner INTEGER,
    reason TEXT NOT NULL,
    fixture INTEGER,
    pairing INTEGER,
    standing TEXT NOT NULL
);
CREATE INDEX course_games_of ON course_games (tournament, id);

CREATE TABLE outputs (id INTEGER PRIMARY KEY, output TEXT NOT NULL);

CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL,
    player INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    until_ms INTEGER
);

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    made_ms INTEGER NOT NULL,
    text TEXT NOT NULL,
    before TEXT NOT NULL
);

CREATE TABLE runner_keys (id INTEGER PRIMARY KEY, label TEXT NOT NULL, hash TEXT NOT NULL);
