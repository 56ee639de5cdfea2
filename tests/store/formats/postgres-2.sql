-- 3.db after gamelobby migrate, by pg_dump --inserts --no-owner, without its comments and settings
CREATE SCHEMA gamelobby;
CREATE TABLE gamelobby.accounts (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.club_time (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.entrants (
    tournament bigint NOT NULL,
    player bigint NOT NULL,
    seed bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.fixtures (
    tournament bigint NOT NULL,
    number bigint NOT NULL,
    reason text,
    record json NOT NULL,
    match bigint
);
CREATE TABLE gamelobby.letters (
    id bigint NOT NULL,
    player bigint NOT NULL,
    sender bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.lobby (
    format integer NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    last_player bigint DEFAULT 0 NOT NULL,
    last_table bigint DEFAULT 0 NOT NULL,
    last_match bigint DEFAULT 0 NOT NULL
);
CREATE TABLE gamelobby.matches (
    id bigint NOT NULL,
    record json NOT NULL,
    seat0 bigint,
    seat1 bigint,
    game text COLLATE pg_catalog."C",
    ended_ms bigint,
    is_private boolean,
    is_rated boolean
);
CREATE TABLE gamelobby.nodes (
    id bigint NOT NULL,
    expires timestamp with time zone NOT NULL,
    is_alone boolean NOT NULL,
    is_host boolean DEFAULT false NOT NULL,
    versions json NOT NULL,
    writes bigint DEFAULT 0 NOT NULL
);
ALTER TABLE gamelobby.nodes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME gamelobby.nodes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE gamelobby.notifications (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.offers (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.players (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.plies (
    match bigint NOT NULL,
    ply bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.promotions (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.proposals (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.rated (
    player bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    match bigint NOT NULL,
    ended_ms bigint NOT NULL,
    opponent bigint NOT NULL,
    score double precision NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.ratings (
    player bigint NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    record json NOT NULL
);
CREATE TABLE gamelobby.reports (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.sanctions (
    kind text NOT NULL,
    target text NOT NULL,
    until_ms bigint,
    record json NOT NULL
);
CREATE TABLE gamelobby.slow_matches (
    id bigint NOT NULL,
    table_id bigint NOT NULL,
    asleep boolean NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.tables (
    id bigint NOT NULL,
    match bigint,
    record json NOT NULL
);
CREATE TABLE gamelobby.tournaments (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.verdicts (
    match bigint NOT NULL,
    is_proposal boolean NOT NULL,
    record json NOT NULL
);
INSERT INTO gamelobby.accounts VALUES (3, '[3,"root","$argon2id$v=19$m=19456,t=2,p=1$NpPxfFANcc7/+NAK4m1cnw$z4XWmkOdWy4/tZ7a+wYxs90g7qlWF5VkXZHMFrXcFD8",true,[{"hash":"d6c42a960be483afcc94ff13c770c60e207fe1debe10b5cd1ca315d803120802","label":"","made_ms":1000000000,"may_organise":false},{"hash":"e6f246b59d60b1a5cf0f835203caf8f3468979c95ae253956d41ca12e01d77af","label":"bot","made_ms":1000000000,"may_organise":false}],["pest"],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (11, '[11,"r1","",false,[{"hash":"03b65a49b2b5f0182d5df14dd7f5e0b2641e01ca08eed467188b600a23160537","label":"roster","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (12, '[12,"r2","",false,[{"hash":"8f49f3c153bc7d80b86224c988d62974ccaf594b580a8e9f5d58cf389f4632b2","label":"roster","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (13, '[13,"r3","",false,[{"hash":"271e079a05930cb849546df07069b3ea82821f8ba88f204b083f3d3d4c45bcf2","label":"roster","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (14, '[14,"ann","$argon2id$v=19$m=19456,t=2,p=1$qyd9l+og9wCuoa9RfNJv+g$4d2KC4z4cNnh5D/IhYP4nqJnEDnwGyrFyqw2WJ4gDJ4",false,[{"hash":"c4c5ae33630266b67daeee2989506184e2ba0b05ba5651b7efea43296a4d612a","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (15, '[15,"bob","$argon2id$v=19$m=19456,t=2,p=1$q1J7BcgIcU0GCXkDnJLInQ$cr2S3+H1cqbjxKmndcb0QV0ZxcE9jQPoIVyHy6oW0Fs",false,[{"hash":"1be716cb3ceb95e48c5d069b21b6ba12c17d1574635ef9da027aad9d2b13de26","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[14],{"address":"bob@example.org","code":"15-k9qs-4eqq-6615","is_confirmed":true,"kinds":["turn","clock","challenge","message","tournament"],"reset_hash":"","reset_until_ms":0},{"taken":0,"began":13000,"ends":604813000,"recent":[]},null]');
INSERT INTO gamelobby.accounts VALUES (16, '[16,"deep","",false,[{"hash":"5d4013b4a6af18e16cdd33102c3f010813dc7dcfaae838c2be46496340e75f8f","label":"bot","made_ms":1000013000,"may_organise":false}],[],[],null,[],14,[],null,null,null]');
INSERT INTO gamelobby.club_time VALUES (1, '[1,13000]');
INSERT INTO gamelobby.entrants VALUES (1, 11, 0, '[1,11,"r1",0,"entered",null,null]');
INSERT INTO gamelobby.entrants VALUES (1, 12, 1, '[1,12,"r2",1,"entered",null,null]');
INSERT INTO gamelobby.entrants VALUES (1, 13, 2, '[1,13,"r3",2,"entered",null,null]');
INSERT INTO gamelobby.entrants VALUES (2, 11, 0, '[2,11,"r1",0,"entered",[1,0,0,0,0],[1618.6701575127624,329.41978343125686]]');
INSERT INTO gamelobby.entrants VALUES (2, 12, 1, '[2,12,"r2",1,"entered",[0,0,1,0,0],[1381.3298424872376,329.41978343125686]]');
INSERT INTO gamelobby.fixtures VALUES (1, 1, NULL, '[1,1,1,1,[12,13],null,null,9]', 9);
INSERT INTO gamelobby.fixtures VALUES (1, 2, 'resigned', '[1,2,2,2,[13,11],1,"resigned",8]', 8);
INSERT INTO gamelobby.fixtures VALUES (1, 3, NULL, '[1,3,3,3,[11,12],null,null,null]', NULL);
INSERT INTO gamelobby.fixtures VALUES (2, 1, 'resigned', '[2,1,1,1,[12,11],1,"resigned",7]', 7);
INSERT INTO gamelobby.letters VALUES (1000013004, 15, 14, '[1000013004,15,14,1000013000,"hello",null]');
INSERT INTO gamelobby.lobby VALUES (2, '9d25c756-c179-44cc-a50f-4390e1b33330', 16, 11, 10);
INSERT INTO gamelobby.matches VALUES (1, '[1,1,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"off","rated":false},"3a5e4842fab428f762e6e282e5c1657c78c3a967b36711eb3906a7c8603d71d4",[1,2],["won","lost"],1000000000,1000000000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 1, 2, 'connect4', 1000000000, false, false);
INSERT INTO gamelobby.matches VALUES (2, '[2,2,"gomoku",1,{"size":15,"rule":"renju","opening":"h8,h9","swap2":false,"bot":"none","private":true,"absence":60,"clock":"5m+3s","rated":false},"a1a5a5ccf72e2140c304bdfc6a21e5e81217568835d497fb212b86b49e656acf",[3,4],["root","Zoë"],1000000000,null,null,["",""]]', 3, 4, 'gomoku', NULL, true, false);
INSERT INTO gamelobby.matches VALUES (3, '[3,3,"cards",1,{"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},"d9d4654fec8d4819fb40d6bab2c8e0121c441ae614a7b8d92a9219af1ece8754",[5,0],["cards","house:easy"],1000010000,null,null,["",""]]', 5, 0, 'cards', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (4, '[4,4,"pennies",1,{"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},"0431728d06501d7a135a54719ef384dd9a6e7785c39faf42028ef10fba4d16ce",[6,0],["pennies","house:easy"],1000010000,null,null,["",""]]', 6, 0, 'pennies', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (5, '[5,5,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"off","rated":false},"b14c1966162bd3b54c0a29d3d0e3f8c881160cabe56b11a045e54a009d49a59c",[7,8],["classic-e68320eb","modern"],1000010000,null,null,["",""]]', 7, 8, 'connect4', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (6, '[6,7,"pong",1,{"pace":"live","width":640,"height":480,"target":7,"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},"f7ee153d6c05a8cdd2b7b0f733837a247d2b9dcdc163018b4422ae72c3ed5917",[10,0],["salty","house:easy"],1000010000,null,null,["pepper",""]]', 10, 0, 'pong', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (7, '[7,8,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":false},"05cdea716d3375176d41a698217845cca5e188627cfb295172dd5d9308bcfa3d",[12,11],["r2","r1"],1000013000,1000013000,{"winner":1,"reason":"resigned","detail":"","scores":null},["",""]]', 12, 11, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (8, '[8,9,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},"cc08534a5405122f26f37b30e4ac4bd2b581cd2f5ce17008e6b3de9cb87536fb",[13,11],["r3","r1"],1000013000,1000013000,{"winner":1,"reason":"resigned","detail":"","scores":null},["",""]]', 13, 11, 'connect4', 1000013000, false, true);
INSERT INTO gamelobby.matches VALUES (9, '[9,10,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},"77d41aa8330b93427ceffd793d92af11a0bafe167adac0adb854f2c1ab635621",[12,13],["r2","r3"],1000013000,null,null,["",""]]', 12, 13, 'connect4', NULL, false, true);
INSERT INTO gamelobby.matches VALUES (10, '[10,11,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"3d/move","rated":false},"42fa2b64fd557ed6f1738db4507a4a863df58f462709948525e6c6cf6fd7493c",[14,15],["ann","bob"],1000013000,null,null,["",""]]', 14, 15, 'connect4', NULL, false, false);
INSERT INTO gamelobby.notifications VALUES (1000013003, '[1000013003,15,"turn",14,10]');
INSERT INTO gamelobby.notifications VALUES (1000013005, '[1000013005,15,"message",14,null]');
INSERT INTO gamelobby.notifications VALUES (1000013007, '[1000013007,15,"challenge",14,null]');
INSERT INTO gamelobby.offers VALUES (2, '[2,1,[["takeback",0,true]]]');
INSERT INTO gamelobby.offers VALUES (10, '[10,1,[["draw",0,true]]]');
INSERT INTO gamelobby.players VALUES (4, '[4,"Zoë","62f9403fa823f6db086acd4da0b46f988d1c6dc1c87b1f1f3b9ad5d3fd9bb3e6",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (5, '[5,"cards","5417312f2ea553d8a76f8300eec24216854c5b6a86a4f3be349e736277a636f4",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (6, '[6,"pennies","178b6e2f97c7058e54654c5e70ccb45bd6e959150b23fe8a8666e9ed1536e791",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (7, '[7,"classic-e68320eb","f68bc6b1918a1b16d721dbe04ee868e963e71e764c4e5cbb5e7492e115b8a194",[],[],null,true]');
INSERT INTO gamelobby.players VALUES (8, '[8,"modern","dd7cb62df868e4e6fa0f6196e1774e338130393415e7dc77ec305d4bd2450310",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (9, '[9,"sealed","f37f83fda364b1ed72b6b7c4f0a4aa6f4dcf28ffa4a15a75c4ae5df273b0962f",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (10, '[10,"salty","c3eabc8a93691b1572f1a5e085a8ef5cb4730b492a85b4f8f462733194864e91",[],[],null,false]');
INSERT INTO gamelobby.plies VALUES (1, 0, '[1,0,0,"1",null,[],[],false,null,false,19785652]');
INSERT INTO gamelobby.plies VALUES (1, 1, '[1,1,1,"2",null,[],[],false,null,false,760130800]');
INSERT INTO gamelobby.plies VALUES (1, 2, '[1,2,0,"1",null,[],[],false,null,false,2907487691]');
INSERT INTO gamelobby.plies VALUES (1, 3, '[1,3,1,"2",null,[],[],false,null,false,2646731416]');
INSERT INTO gamelobby.plies VALUES (1, 4, '[1,4,0,"1",null,[],[],false,null,false,2670122499]');
INSERT INTO gamelobby.plies VALUES (1, 5, '[1,5,1,"2",null,[],[],false,null,false,369716045]');
INSERT INTO gamelobby.plies VALUES (1, 6, '[1,6,0,"1",null,[],[],false,null,false,1991827890]');
INSERT INTO gamelobby.plies VALUES (2, 0, '[2,0,0,"a1",null,[],[],false,[293000,300000],false,2166459658]');
INSERT INTO gamelobby.plies VALUES (2, 1, '[2,1,0,null,null,[],[0],false,[293000,300000],false,null]');
INSERT INTO gamelobby.plies VALUES (2, 2, '[2,2,0,"b2",null,[],[],false,[296000,300000],false,209622990]');
INSERT INTO gamelobby.plies VALUES (3, 0, '[3,0,0,"bury ace","bury ?",[{"data":{"card":8200},"kind":"drew","text":"You drew 8200.","to":[0]},{"data":{},"kind":"drew","text":"A card is drawn.","to":[1,null]}],[],false,null,false,3111471622]');
INSERT INTO gamelobby.plies VALUES (4, 0, '[4,0,0,"Tails",null,[],[],true,null,false,null]');
INSERT INTO gamelobby.plies VALUES (6, 0, '[6,0,0,"240",null,[{"data":{"end":"A","height":240,"status":"INIT"},"kind":"stroke","text":"A serves.","to":[0,1,null]}],[],false,null,true,45609939]');
INSERT INTO gamelobby.plies VALUES (10, 0, '[10,0,0,"4",null,[],[],false,[259200000,259200000],false,4090508206]');
INSERT INTO gamelobby.proposals VALUES (1000013006, '[1000013006,14,15,"gomoku",{"size":15,"rule":"freestyle","opening":"","swap2":false,"bot":"none","private":false,"absence":60,"clock":"1d/move","rated":false},null]');
INSERT INTO gamelobby.rated VALUES (11, 'connect4', 8, 1000013000, 13, 1, '[11,"connect4",8,1000013000,13,1.0,[1618.6701575127624,329.41978343125686]]');
INSERT INTO gamelobby.rated VALUES (13, 'connect4', 8, 1000013000, 11, 0, '[13,"connect4",8,1000013000,11,0.0,[1381.3298424872376,329.41978343125686]]');
INSERT INTO gamelobby.ratings VALUES (11, 'connect4', '[11,"connect4",[1618.6701575127624,329.41978343125686],1,0,0]');
INSERT INTO gamelobby.ratings VALUES (13, 'connect4', '[13,"connect4",[1381.3298424872376,329.41978343125686],0,0,1]');
INSERT INTO gamelobby.reports VALUES (1000013002, '[1000013002,15,14,"",1000013000,"slow",[]]');
INSERT INTO gamelobby.sanctions VALUES ('ban', 'eve', NULL, '["ban","eve",null,"root"]');
INSERT INTO gamelobby.sanctions VALUES ('mute', 'pest', 3592000000, '["mute","pest",3592000000,"root"]');
INSERT INTO gamelobby.slow_matches VALUES (10, 11, false, '[10,11,14,15,1,null,259213000,43200000,false]');
INSERT INTO gamelobby.tables VALUES (2, 2, '[2,"gomoku",{"size":15,"rule":"renju","opening":"h8,h9","swap2":false,"bot":"none","private":true,"absence":60,"clock":"5m+3s","rated":false},false,[3,4],[3,4],2,null,null,null]');
INSERT INTO gamelobby.tables VALUES (3, 3, '[3,"cards",{"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},true,[5,0],[],3,"5758de781ef34f8ff48dc7198711925aa2e2256f5544f250b916639cbfc9f2a3",null,null]');
INSERT INTO gamelobby.tables VALUES (4, 4, '[4,"pennies",{"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},true,[6,0],[],4,null,null,null]');
INSERT INTO gamelobby.tables VALUES (5, 5, '[5,"connect4",{"bot":"none","private":false,"absence":60,"clock":"off","rated":false},true,[7,8],[],5,null,null,null]');
INSERT INTO gamelobby.tables VALUES (6, NULL, '[6,"cards",{"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},false,[9,0],[],null,"225848556af1703e7a89f3baca974053ebea21b4e833d7deccbc1f10ccc5e930",null,null]');
INSERT INTO gamelobby.tables VALUES (7, 6, '[7,"pong",{"pace":"live","width":640,"height":480,"target":7,"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},false,[10,0],[],6,"d11898149ec443fe2219ef5160b805e0d66508828e117bff8b32ceee02e6417d",null,null]');
INSERT INTO gamelobby.tables VALUES (9, 8, '[9,"connect4",{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},true,[null,11],[],8,null,1,null]');
INSERT INTO gamelobby.tables VALUES (10, 9, '[10,"connect4",{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},true,[12,13],[],9,null,1,null]');
INSERT INTO gamelobby.tables VALUES (11, 10, '[11,"connect4",{"bot":"none","private":false,"absence":60,"clock":"3d/move","rated":false},true,[14,15],[],10,null,null,null]');
INSERT INTO gamelobby.tournaments VALUES (1, '[1,"connect4",{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},{"tie_breaks":"fide-2026","format":"round-robin","games":1,"rounds":0,"rest":0,"entry":"open"},"running",1,3,3,1]');
INSERT INTO gamelobby.tournaments VALUES (2, '[2,"connect4",{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":false},{"tie_breaks":"fide-2026","format":"ladder","games":1,"rounds":0,"rest":5,"entry":"open"},"paused",1,1,1,1]');
SELECT pg_catalog.setval('gamelobby.nodes_id_seq', 1, true);
ALTER TABLE ONLY gamelobby.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.club_time
    ADD CONSTRAINT club_time_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (tournament, player);
ALTER TABLE ONLY gamelobby.fixtures
    ADD CONSTRAINT fixtures_pkey PRIMARY KEY (tournament, number);
ALTER TABLE ONLY gamelobby.letters
    ADD CONSTRAINT letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.offers
    ADD CONSTRAINT offers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.plies
    ADD CONSTRAINT plies_pkey PRIMARY KEY (match, ply);
ALTER TABLE ONLY gamelobby.promotions
    ADD CONSTRAINT promotions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.rated
    ADD CONSTRAINT rated_pkey PRIMARY KEY (player, game, match);
ALTER TABLE ONLY gamelobby.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, game);
ALTER TABLE ONLY gamelobby.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.sanctions
    ADD CONSTRAINT sanctions_pkey PRIMARY KEY (kind, target);
ALTER TABLE ONLY gamelobby.slow_matches
    ADD CONSTRAINT slow_matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.verdicts
    ADD CONSTRAINT verdicts_pkey PRIMARY KEY (match, is_proposal);
CREATE INDEX letters_to ON gamelobby.letters USING btree (player, id);
CREATE INDEX matches_of_seat_0 ON gamelobby.matches USING btree (seat0, id);
CREATE INDEX matches_of_seat_1 ON gamelobby.matches USING btree (seat1, id);
CREATE INDEX matches_of_table ON gamelobby.matches USING btree (((split_part((record)::text, ','::text, 2))::bigint), id);
CREATE UNIQUE INDEX one_host ON gamelobby.nodes USING btree (is_host) WHERE is_host;
CREATE INDEX rated_in_order ON gamelobby.rated USING btree (player, game, ended_ms);
CREATE INDEX undecided_fixtures ON gamelobby.fixtures USING btree (tournament, number) WHERE (reason IS NULL);
