-- A player's matches. PostgreSQL's operators refuse JSON that has a NUL anywhere in it.
ALTER TABLE matches
    ADD seat0 bigint, ADD seat1 bigint, ADD game text COLLATE "C", ADD ended_ms bigint,
    ADD is_private boolean, ADD is_rated boolean;
UPDATE matches SET (seat0, seat1, game, ended_ms, is_private, is_rated) = (
    SELECT (r -> 6 ->> 0)::bigint, (r -> 6 ->> 1)::bigint, r ->> 2, (r ->> 9)::bigint,
        (r -> 4 ->> 'private')::boolean, coalesce((r -> 4 ->> 'rated')::boolean, false)
    FROM (SELECT replace(record::text, '\u0000', '\u0020')::json AS r) AS parsed
);
CREATE INDEX matches_of_seat_0 ON matches (seat0, id);
CREATE INDEX matches_of_seat_1 ON matches (seat1, id);
-- Where a link to a closed table leads. A match's table is the second number in its record.
CREATE INDEX matches_of_table ON matches ((split_part(record::text, ',', 2)::bigint), id);
ALTER TABLE fixtures ADD match bigint;
UPDATE fixtures SET match = (record ->> 7)::bigint;

-- The rest hold the records in gamelobby/lobby/waiting.py, and standing offers.
CREATE TABLE offers (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE club_time (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE slow_matches (
    id bigint PRIMARY KEY, table_id bigint NOT NULL, asleep boolean NOT NULL, record json NOT NULL
);
CREATE TABLE proposals (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE letters (
    id bigint PRIMARY KEY, player bigint NOT NULL, sender bigint NOT NULL, record json NOT NULL
);
CREATE INDEX letters_to ON letters (player, id);
CREATE TABLE notifications (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE reports (id bigint PRIMARY KEY, record json NOT NULL);

-- `gamelobby operator` writes here while the server runs.
CREATE TABLE promotions (id bigint PRIMARY KEY, record json NOT NULL);

-- Hosted tournaments: the records in gamelobby/lobby/course_records.py.
CREATE TABLE versions (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE file_parts (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE course_games (id bigint PRIMARY KEY, tournament bigint NOT NULL, record json NOT NULL);
CREATE INDEX course_games_of ON course_games (tournament, id);
CREATE TABLE outputs (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE members (id bigint PRIMARY KEY, record json NOT NULL);
CREATE TABLE changes (id bigint PRIMARY KEY, tournament bigint NOT NULL, record json NOT NULL);
CREATE TABLE runner_keys (id bigint PRIMARY KEY, record json NOT NULL);
