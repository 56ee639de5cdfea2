-- `record` is one of gamelobby/lobby/journal.py, as a list of its fields. The other columns repeat
-- those of its fields that are searched by.

CREATE TABLE lobby (
    format integer NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    last_player bigint NOT NULL DEFAULT 0,
    last_table bigint NOT NULL DEFAULT 0,
    last_match bigint NOT NULL DEFAULT 0
);
INSERT INTO lobby (format) VALUES (0);

-- A row is a lease. An id is never used again, so it fences the writes of whoever lost it.
CREATE TABLE nodes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    expires timestamptz NOT NULL,
    is_alone boolean NOT NULL,
    is_host boolean NOT NULL DEFAULT false,
    versions json NOT NULL,
    writes bigint NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_host ON nodes (is_host) WHERE is_host;

CREATE TABLE accounts (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE players (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE sanctions (
    kind text, target text, until_ms bigint, record json NOT NULL, PRIMARY KEY (kind, target)
);

CREATE TABLE tables (id bigint PRIMARY KEY, match bigint, record json NOT NULL);
CREATE TABLE matches (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE plies (match bigint, ply bigint, record json NOT NULL, PRIMARY KEY (match, ply));
CREATE TABLE verdicts (
    match bigint, is_proposal boolean, record json NOT NULL, PRIMARY KEY (match, is_proposal)
);

CREATE TABLE ratings (
    player bigint, game text COLLATE "C", record json NOT NULL, PRIMARY KEY (player, game)
);
CREATE TABLE rated (
    player bigint,
    game text COLLATE "C",
    match bigint,
    ended_ms bigint NOT NULL,
    opponent bigint NOT NULL,
    score double precision NOT NULL,
    record json NOT NULL,
    PRIMARY KEY (player, game, match)
);
CREATE INDEX rated_in_order ON rated (player, game, ended_ms);

CREATE TABLE tournaments (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE entrants (
    tournament bigint, player bigint, seed bigint NOT NULL, record json NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE TABLE fixtures (
    tournament bigint, number bigint, reason text, record json NOT NULL,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX undecided_fixtures ON fixtures (tournament, number) WHERE reason IS NULL;
