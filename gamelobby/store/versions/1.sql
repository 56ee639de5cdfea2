-- Columns hold the fields of the records in gamelobby/lobby/journal.py. Lists and objects are JSON.
-- AUTOINCREMENT remembers the highest id of a row that is gone, so no id is ever used twice.

-- Accounts and guests draw their ids from one sequence.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    operator INTEGER NOT NULL,
    tokens TEXT NOT NULL,
    ignoring TEXT NOT NULL,
    joined TEXT NOT NULL,
    pinned_match INTEGER,
    untold TEXT NOT NULL
);

CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    until_ms INTEGER,
    operator TEXT NOT NULL,
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    ignoring TEXT NOT NULL,
    joined TEXT NOT NULL,
    pinned_match INTEGER
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    quick INTEGER NOT NULL,
    seats TEXT NOT NULL,
    invited TEXT NOT NULL,
    match INTEGER
);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    version INTEGER NOT NULL,
    options TEXT NOT NULL,
    seed TEXT NOT NULL,
    players TEXT NOT NULL,
    names TEXT NOT NULL,
    started_ms INTEGER NOT NULL,
    ended_ms INTEGER,
    result TEXT
);

CREATE TABLE plies (
    match INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT,
    public TEXT,
    notices TEXT NOT NULL,
    undoes TEXT NOT NULL,
    held INTEGER NOT NULL,
    clock_ms TEXT,
    PRIMARY KEY (match, ply)
) WITHOUT ROWID;
