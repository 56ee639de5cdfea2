-- 3.db after gamelobby migrate
CREATE SCHEMA gamelobby;
CREATE TABLE gamelobby.accounts (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.changes (
    id bigint NOT NULL,
    tournament bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.club_time (
    id bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.course_games (
    id bigint NOT NULL,
    tournament bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.entrants (
    tournament bigint NOT NULL,
    player bigint NOT NULL,
    seed bigint NOT NULL,
    record json NOT NULL
);
CREATE TABLE gamelobby.file_parts (
    id bigint NOT NULL,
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
CREATE TABLE gamelobby.members (
    id bigint NOT NULL,
    record json NOT NULL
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
CREATE TABLE gamelobby.outputs (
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
CREATE TABLE gamelobby.runner_keys (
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
CREATE TABLE gamelobby.versions (
    id bigint NOT NULL,
    record json NOT NULL
);
INSERT INTO gamelobby.accounts VALUES (3, '[3,"root","$argon2id$v=19$m=19456,t=2,p=1$CPyCXmrMECcg0kSvJmoTpQ$Mal0YyTe17dy4XCbdg7490R8UXkYIcLUy1JKc+f6/VE",true,[{"hash":"d6c42a960be483afcc94ff13c770c60e207fe1debe10b5cd1ca315d803120802","label":"","made_ms":1000000000,"may_organise":false},{"hash":"e6f246b59d60b1a5cf0f835203caf8f3468979c95ae253956d41ca12e01d77af","label":"bot","made_ms":1000000000,"may_organise":false}],["pest"],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (11, '[11,"r1","",false,[{"hash":"0be84e5e4c879be9caae6125ad0cfbd3f7e2de15689c4e10e6fa86dc49308da3","label":"roster","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (12, '[12,"r2","",false,[{"hash":"4b678d08bda1b1e1be0680aed43be2fdf9ef4db27e02a714f3d0d45ff410f9e4","label":"roster","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (13, '[13,"r3","",false,[{"hash":"fae15188c377cd93251b919a9380154c766362c4a2ae8b722695a4c41387a3a4","label":"roster","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (14, '[14,"ann","$argon2id$v=19$m=19456,t=2,p=1$oNlb6xlT/3pKMt2nOVmiHw$GgLctOdc+fcR5voggJTVttgsiz3SIMujy0OxSPXY9/M",false,[{"hash":"4c1736f3c6f73525fa828877edaeea8fb52b755d67b3c8d223bc8c65b555538d","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (15, '[15,"bob","$argon2id$v=19$m=19456,t=2,p=1$kmWOyvmceJYFG0PUEYd2cw$v9+kknHjpSrOS+AuFSo9gA0PRNtz5NdPbEhFAB9mtrM",false,[{"hash":"280594872c847b07d78fb3035d32fb35ac012f16897a94c75aea3b6f5bc74d3e","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[14],{"address":"bob@example.org","code":"15-g8wa-d62v-ttqb","is_confirmed":true,"kinds":["turn","clock","challenge","message","tournament"],"reset_hash":"","reset_until_ms":0},{"taken":0,"began":13000,"ends":604813000,"recent":[]},null]');
INSERT INTO gamelobby.accounts VALUES (16, '[16,"deep","",false,[{"hash":"ee3423aa5b578d98c57086bacd3307515fe5aa969da6cc8bd2cbd1d618e4396f","label":"bot","made_ms":1000013000,"may_organise":false}],[],[],null,[],14,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (17, '[17,"teach","$argon2id$v=19$m=19456,t=2,p=1$sCp5j784HW0GhIv+JTQN0w$6njWLv1NYzOKrWapqgxxW/qqhmdKIvaDHqDbRQs5Aqw",true,[{"hash":"9960c192fe80c56cedfcd4d6aa7df2d9f1e2c0f12837ac5cdb146b133262869d","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (18, '[18,"s1","$argon2id$v=19$m=19456,t=2,p=1$arWve9Pm93+CtLwEs4F71w$O3+1fGrB30T6l04HOlPAbRPGrsa0hLpyW6iMk8t/Aao",false,[{"hash":"d645a2de7fd02f3c03da802a47cc01c3028b616240a4594ad0723b8750bb32d0","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (19, '[19,"s2","$argon2id$v=19$m=19456,t=2,p=1$ogaf/UHVgnkIQpEKLJrOlg$k/OGIl56Bzw9obF8M/sTFcdEvA7CJiDrVs2Zoh+gcLU",false,[{"hash":"bd85eb86551d4fccfb81218dd1c83947163efc099466ffc9cc0290f2ccb19aec","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.accounts VALUES (20, '[20,"s3","$argon2id$v=19$m=19456,t=2,p=1$2kZjmVlIfbBEKbgk7N9DEQ$+mDuov+wHdACB/Bu3NgeMMNgMpjygmeq8qPJ0tOdPvc",false,[{"hash":"2685241ee2645842792cef92af95c7c23480e29e2e07ddaf8f9f897943059c46","label":"","made_ms":1000013000,"may_organise":false}],[],[],null,[],null,[],null,null,null]');
INSERT INTO gamelobby.changes VALUES (1000013026, 3, '[1000013026,3,18,1000013000,"Matches 15 and 16: played again, with the same opening and dice.","version 1, rank 2, 0% against easy"]');
INSERT INTO gamelobby.club_time VALUES (1, '[1,13000]');
INSERT INTO gamelobby.course_games VALUES (11, 3, '[11,3,"trial","trial 1000013012",[1000013012,0],1,"rules",null,null,"counts"]');
INSERT INTO gamelobby.course_games VALUES (12, 3, '[12,3,"trial","trial 1000013012",[0,1000013012],0,"rules",null,null,"counts"]');
INSERT INTO gamelobby.course_games VALUES (13, 3, '[13,3,"trial","trial 1000013013",[1000013013,0],0,"rules",null,null,"counts"]');
INSERT INTO gamelobby.course_games VALUES (14, 3, '[14,3,"trial","trial 1000013013",[0,1000013013],1,"rules",null,null,"counts"]');
INSERT INTO gamelobby.course_games VALUES (15, 3, '[15,3,"ranked","ladder 1000013015",[1000013012,1000013011],1,"rules",1,1,"to play again"]');
INSERT INTO gamelobby.course_games VALUES (16, 3, '[16,3,"ranked","ladder 1000013015",[1000013011,1000013012],0,"rules",2,1,"to play again"]');
INSERT INTO gamelobby.course_games VALUES (17, 3, '[17,3,"ranked","ladder 1000013017",[1000013013,1000013011],0,"rules",3,2,"counts"]');
INSERT INTO gamelobby.course_games VALUES (18, 3, '[18,3,"ranked","ladder 1000013017",[1000013011,1000013013],1,"rules",4,2,"counts"]');
INSERT INTO gamelobby.course_games VALUES (19, 3, '[19,3,"ranked","ladder 1000013019",[1000013012,1000013011],1,"rules",5,3,"counts"]');
INSERT INTO gamelobby.course_games VALUES (20, 3, '[20,3,"ranked","ladder 1000013019",[1000013011,1000013012],0,"rules",6,3,"counts"]');
INSERT INTO gamelobby.course_games VALUES (21, 3, '[21,3,"ranked","ladder 1000013021",[1000013013,1000013011],0,"rules",7,4,"counts"]');
INSERT INTO gamelobby.course_games VALUES (22, 3, '[22,3,"ranked","ladder 1000013021",[1000013011,1000013013],1,"rules",8,4,"counts"]');
INSERT INTO gamelobby.course_games VALUES (23, 3, '[23,3,"baseline","baseline 1000013012 1000013011 0",[1000013012,1000013011],1,"rules",9,5,"counts"]');
INSERT INTO gamelobby.course_games VALUES (24, 3, '[24,3,"baseline","baseline 1000013012 1000013011 0",[1000013011,1000013012],0,"rules",10,5,"counts"]');
INSERT INTO gamelobby.course_games VALUES (25, 3, '[25,3,"baseline","baseline 1000013013 1000013011 0",[1000013013,1000013011],0,"rules",11,6,"counts"]');
INSERT INTO gamelobby.course_games VALUES (26, 3, '[26,3,"baseline","baseline 1000013013 1000013011 0",[1000013011,1000013013],1,"rules",12,6,"counts"]');
INSERT INTO gamelobby.entrants VALUES (1, 11, 0, '[1,11,"r1",0,"entered",null,null]');
INSERT INTO gamelobby.entrants VALUES (1, 12, 1, '[1,12,"r2",1,"entered",null,null]');
INSERT INTO gamelobby.entrants VALUES (1, 13, 2, '[1,13,"r3",2,"entered",null,null]');
INSERT INTO gamelobby.entrants VALUES (2, 11, 0, '[2,11,"r1",0,"entered",[1,0,0,0,0],[1618.6701575127624,329.41978343125686]]');
INSERT INTO gamelobby.entrants VALUES (2, 12, 1, '[2,12,"r2",1,"entered",[0,0,1,0,0],[1381.3298424872376,329.41978343125686]]');
INSERT INTO gamelobby.entrants VALUES (3, 18, 1, '[3,18,"s1",1,"entered",null,null]');
INSERT INTO gamelobby.entrants VALUES (3, 19, 0, '[3,19,"duo",0,"entered",null,null]');
INSERT INTO gamelobby.file_parts VALUES (1000013012000, '[1000013012000,"UEsDBBQAAAAAAAAAIQCuK7GEAQAAAAEAAAAGAAAAYm90LnB5NVBLAQIUAxQAAAAAAAAAIQCuK7GEAQAAAAEAAAAGAAAAAAAAAAAAAADtgQAAAABib3QucHlQSwUGAAAAAAEAAQA0AAAAJQAAAAAA"]');
INSERT INTO gamelobby.file_parts VALUES (1000013013000, '[1000013013000,"UEsDBBQAAAAAAAAAIQAidnCKAgAAAAIAAAAGAAAAYm90LnB5MjBQSwECFAMUAAAAAAAAACEAInZwigIAAAACAAAABgAAAAAAAAAAAAAA7YEAAAAAYm90LnB5UEsFBgAAAAABAAEANAAAACYAAAAAAA=="]');
INSERT INTO gamelobby.file_parts VALUES (1000013027000, '[1000013027000,"UEsDBBQAAAAAAAAAIQBjR2uTAgAAAAIAAAAGAAAAYm90LnB5MzBQSwECFAMUAAAAAAAAACEAY0drkwIAAAACAAAABgAAAAAAAAAAAAAA7YEAAAAAYm90LnB5UEsFBgAAAAABAAEANAAAACYAAAAAAA=="]');
INSERT INTO gamelobby.fixtures VALUES (1, 1, NULL, '[1,1,1,1,[12,13],null,null,9]', 9);
INSERT INTO gamelobby.fixtures VALUES (1, 2, 'resigned', '[1,2,2,2,[13,11],1,"resigned",8]', 8);
INSERT INTO gamelobby.fixtures VALUES (1, 3, NULL, '[1,3,3,3,[11,12],null,null,null]', NULL);
INSERT INTO gamelobby.fixtures VALUES (2, 1, 'resigned', '[2,1,1,1,[12,11],1,"resigned",7]', 7);
INSERT INTO gamelobby.fixtures VALUES (3, 1, 'rules', '[3,1,1,1,[18,-1000013011],1,"rules",15]', 15);
INSERT INTO gamelobby.fixtures VALUES (3, 2, 'rules', '[3,2,1,1,[-1000013011,18],0,"rules",16]', 16);
INSERT INTO gamelobby.fixtures VALUES (3, 3, 'rules', '[3,3,1,2,[19,-1000013011],0,"rules",17]', 17);
INSERT INTO gamelobby.fixtures VALUES (3, 4, 'rules', '[3,4,1,2,[-1000013011,19],1,"rules",18]', 18);
INSERT INTO gamelobby.fixtures VALUES (3, 5, 'rules', '[3,5,1,3,[18,-1000013011],1,"rules",19]', 19);
INSERT INTO gamelobby.fixtures VALUES (3, 6, 'rules', '[3,6,1,3,[-1000013011,18],0,"rules",20]', 20);
INSERT INTO gamelobby.fixtures VALUES (3, 7, 'rules', '[3,7,1,4,[19,-1000013011],0,"rules",21]', 21);
INSERT INTO gamelobby.fixtures VALUES (3, 8, 'rules', '[3,8,1,4,[-1000013011,19],1,"rules",22]', 22);
INSERT INTO gamelobby.fixtures VALUES (3, 9, 'rules', '[3,9,1,5,[18,-1000013011],1,"rules",23]', 23);
INSERT INTO gamelobby.fixtures VALUES (3, 10, 'rules', '[3,10,1,5,[-1000013011,18],0,"rules",24]', 24);
INSERT INTO gamelobby.fixtures VALUES (3, 11, 'rules', '[3,11,1,6,[19,-1000013011],0,"rules",25]', 25);
INSERT INTO gamelobby.fixtures VALUES (3, 12, 'rules', '[3,12,1,6,[-1000013011,19],1,"rules",26]', 26);
INSERT INTO gamelobby.letters VALUES (1000013004, 15, 14, '[1000013004,15,14,1000013000,"hello",null]');
INSERT INTO gamelobby.lobby VALUES (2, '688c34a7-8d96-4718-925b-63ad7a920b37', 21, 11, 26);
INSERT INTO gamelobby.matches VALUES (1, '[1,1,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"off","rated":false},"3a5e4842fab428f762e6e282e5c1657c78c3a967b36711eb3906a7c8603d71d4",[1,2],["won","lost"],1000000000,1000000000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 1, 2, 'connect4', 1000000000, false, false);
INSERT INTO gamelobby.matches VALUES (2, '[2,2,"gomoku",1,{"size":15,"rule":"renju","opening":"h8,h9","swap2":false,"bot":"none","private":true,"absence":60,"clock":"5m+3s","rated":false},"a1a5a5ccf72e2140c304bdfc6a21e5e81217568835d497fb212b86b49e656acf",[3,4],["root","Zoë"],1000000000,null,null,["",""]]', 3, 4, 'gomoku', NULL, true, false);
INSERT INTO gamelobby.matches VALUES (3, '[3,3,"cards",1,{"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},"d9d4654fec8d4819fb40d6bab2c8e0121c441ae614a7b8d92a9219af1ece8754",[5,0],["cards","house:easy"],1000010000,null,null,["",""]]', 5, 0, 'cards', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (4, '[4,4,"pennies",1,{"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},"0431728d06501d7a135a54719ef384dd9a6e7785c39faf42028ef10fba4d16ce",[6,0],["pennies","house:easy"],1000010000,null,null,["",""]]', 6, 0, 'pennies', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (5, '[5,5,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"off","rated":false},"b14c1966162bd3b54c0a29d3d0e3f8c881160cabe56b11a045e54a009d49a59c",[7,8],["classic-e68320eb","modern"],1000010000,null,null,["",""]]', 7, 8, 'connect4', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (6, '[6,7,"pong",1,{"pace":"live","width":640,"height":480,"target":7,"bot":"easy","private":false,"absence":60,"clock":"off","rated":false},"f7ee153d6c05a8cdd2b7b0f733837a247d2b9dcdc163018b4422ae72c3ed5917",[10,0],["salty","house:easy"],1000010000,null,null,["pepper",""]]', 10, 0, 'pong', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (7, '[7,8,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":false},"77d41aa8330b93427ceffd793d92af11a0bafe167adac0adb854f2c1ab635621",[12,11],["r2","r1"],1000013000,1000013000,{"winner":1,"reason":"resigned","detail":"","scores":null},["",""]]', 12, 11, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (8, '[8,9,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},"eb0574e038ee4826c8b262ece669e4092879abd758278b1476aceee5a8d106b3",[13,11],["r3","r1"],1000013000,1000013000,{"winner":1,"reason":"resigned","detail":"","scores":null},["",""]]', 13, 11, 'connect4', 1000013000, false, true);
INSERT INTO gamelobby.matches VALUES (9, '[9,10,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},"7b214fec4afe50d4b9c1648a0bc0f9ae42fa2b64fd557ed6f1738db4507a4a86",[12,13],["r2","r3"],1000013000,null,null,["",""]]', 12, 13, 'connect4', NULL, false, true);
INSERT INTO gamelobby.matches VALUES (10, '[10,11,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"3d/move","rated":false},"72e4669441377446811a5873c5a91e7e50d705a99a7925a4f1c00affcdfa41b3",[14,15],["ann","bob"],1000013000,null,null,["",""]]', 14, 15, 'connect4', NULL, false, false);
INSERT INTO gamelobby.matches VALUES (11, '[11,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"94ff6b8472f69d5222912187e958661e0889aaf232137ee2913737824443999a",[18,0],["s1","house:easy"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 18, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (12, '[12,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"94ff6b8472f69d5222912187e958661e0889aaf232137ee2913737824443999a",[0,18],["house:easy","s1"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 18, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (13, '[13,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"082e8977adc99c2e631d7a76ebdd683aa94d24868a48598021665f794654c35f",[19,0],["duo","house:easy"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 19, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (14, '[14,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"082e8977adc99c2e631d7a76ebdd683aa94d24868a48598021665f794654c35f",[0,19],["house:easy","duo"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 19, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (15, '[15,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"e46eaf7a251fc903891c4967e2be36fa0f2fd77cd812a7040c214f6c34b3bef7",[18,0],["s1","house:easy"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 18, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (16, '[16,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"e46eaf7a251fc903891c4967e2be36fa0f2fd77cd812a7040c214f6c34b3bef7",[0,18],["house:easy","s1"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 18, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (17, '[17,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"90dfaf2131a508e3e1d9ceb80a34de196df0f994532cadb0215ff9bb8dd1bd24",[19,0],["duo","house:easy"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 19, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (18, '[18,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"90dfaf2131a508e3e1d9ceb80a34de196df0f994532cadb0215ff9bb8dd1bd24",[0,19],["house:easy","duo"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 19, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (19, '[19,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"6ecd7c7c3329a51f4ecdd1c8fffa1196dc675dcc3361f28bd460c2e609f4f8f4",[18,0],["s1","house:easy"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 18, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (20, '[20,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"6ecd7c7c3329a51f4ecdd1c8fffa1196dc675dcc3361f28bd460c2e609f4f8f4",[0,18],["house:easy","s1"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 18, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (21, '[21,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"40013de6c83c555ec199ba75a78616e274b6de1316fd3ee7905288b3b7ef758b",[19,0],["duo","house:easy"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 19, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (22, '[22,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"40013de6c83c555ec199ba75a78616e274b6de1316fd3ee7905288b3b7ef758b",[0,19],["house:easy","duo"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 19, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (23, '[23,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"f5f8aeb767f122b0ddde44050dcfc903bff6e782804a8f9c2f9cc065536f5202",[18,0],["s1","house:easy"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 18, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (24, '[24,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"f5f8aeb767f122b0ddde44050dcfc903bff6e782804a8f9c2f9cc065536f5202",[0,18],["house:easy","s1"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 18, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (25, '[25,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"2eef148d20d146abe3bb0ef568f4fab2b5f2ce818938f00eb57bc2b538e6c4f9",[19,0],["duo","house:easy"],1000012995,1000013000,{"winner":0,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 19, 0, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.matches VALUES (26, '[26,0,"connect4",1,{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},"2eef148d20d146abe3bb0ef568f4fab2b5f2ce818938f00eb57bc2b538e6c4f9",[0,19],["house:easy","duo"],1000012995,1000013000,{"winner":1,"reason":"rules","detail":"four in a line","scores":null},["",""]]', 0, 19, 'connect4', 1000013000, false, false);
INSERT INTO gamelobby.members VALUES (1000013009, '[1000013009,3,19,19,7229314799000]');
INSERT INTO gamelobby.members VALUES (1000013010, '[1000013010,3,20,19,null]');
INSERT INTO gamelobby.notifications VALUES (1000013003, '[1000013003,15,"turn",14,10]');
INSERT INTO gamelobby.notifications VALUES (1000013005, '[1000013005,15,"message",14,null]');
INSERT INTO gamelobby.notifications VALUES (1000013007, '[1000013007,15,"challenge",14,null]');
INSERT INTO gamelobby.offers VALUES (2, '[2,1,[["takeback",0,true]]]');
INSERT INTO gamelobby.offers VALUES (10, '[10,1,[["draw",0,true]]]');
INSERT INTO gamelobby.outputs VALUES (22, '[22,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (23, '[23,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (24, '[24,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (25, '[25,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (26, '[26,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (27, '[27,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (28, '[28,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (29, '[29,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (30, '[30,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (31, '[31,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (32, '[32,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (33, '[33,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (34, '[34,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (35, '[35,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (36, '[36,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (37, '[37,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (38, '[38,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (39, '[39,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (40, '[40,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (41, '[41,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (42, '[42,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (43, '[43,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (44, '[44,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (45, '[45,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (46, '[46,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (47, '[47,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (48, '[48,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (49, '[49,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of s1\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (50, '[50,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (51, '[51,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (52, '[52,{"seat":0,"turns":[{"ply":0,"ms":3,"output":"secret of house:easy\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.outputs VALUES (53, '[53,{"seat":1,"turns":[{"ply":1,"ms":3,"output":"secret of duo\n"}],"failure":"","detail":""}]');
INSERT INTO gamelobby.players VALUES (4, '[4,"Zoë","62f9403fa823f6db086acd4da0b46f988d1c6dc1c87b1f1f3b9ad5d3fd9bb3e6",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (5, '[5,"cards","5417312f2ea553d8a76f8300eec24216854c5b6a86a4f3be349e736277a636f4",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (6, '[6,"pennies","178b6e2f97c7058e54654c5e70ccb45bd6e959150b23fe8a8666e9ed1536e791",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (7, '[7,"classic-e68320eb","f68bc6b1918a1b16d721dbe04ee868e963e71e764c4e5cbb5e7492e115b8a194",[],[],null,true]');
INSERT INTO gamelobby.players VALUES (8, '[8,"modern","dd7cb62df868e4e6fa0f6196e1774e338130393415e7dc77ec305d4bd2450310",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (9, '[9,"sealed","f37f83fda364b1ed72b6b7c4f0a4aa6f4dcf28ffa4a15a75c4ae5df273b0962f",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (10, '[10,"salty","c3eabc8a93691b1572f1a5e085a8ef5cb4730b492a85b4f8f462733194864e91",[],[],null,false]');
INSERT INTO gamelobby.players VALUES (21, '[21,"runner-lab","100b979ef835b5055150d08f7b3ffa426900aeceb44487b99dbcc2fc3fa616e9",[],[],null,true]');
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
INSERT INTO gamelobby.plies VALUES (11, 0, '[11,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (11, 1, '[11,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (11, 2, '[11,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (11, 3, '[11,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (11, 4, '[11,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (11, 5, '[11,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (11, 6, '[11,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (11, 7, '[11,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (12, 0, '[12,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (12, 1, '[12,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (12, 2, '[12,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (12, 3, '[12,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (12, 4, '[12,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (12, 5, '[12,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (12, 6, '[12,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (13, 0, '[13,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (13, 1, '[13,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (13, 2, '[13,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (13, 3, '[13,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (13, 4, '[13,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (13, 5, '[13,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (13, 6, '[13,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 0, '[14,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 1, '[14,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 2, '[14,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 3, '[14,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 4, '[14,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 5, '[14,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 6, '[14,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (14, 7, '[14,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 0, '[15,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 1, '[15,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 2, '[15,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 3, '[15,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 4, '[15,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 5, '[15,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 6, '[15,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (15, 7, '[15,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (16, 0, '[16,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (16, 1, '[16,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (16, 2, '[16,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (16, 3, '[16,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (16, 4, '[16,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (16, 5, '[16,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (16, 6, '[16,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (17, 0, '[17,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (17, 1, '[17,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (17, 2, '[17,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (17, 3, '[17,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (17, 4, '[17,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (17, 5, '[17,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (17, 6, '[17,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 0, '[18,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 1, '[18,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 2, '[18,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 3, '[18,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 4, '[18,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 5, '[18,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 6, '[18,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (18, 7, '[18,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 0, '[19,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 1, '[19,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 2, '[19,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 3, '[19,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 4, '[19,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 5, '[19,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 6, '[19,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (19, 7, '[19,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (20, 0, '[20,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (20, 1, '[20,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (20, 2, '[20,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (20, 3, '[20,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (20, 4, '[20,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (20, 5, '[20,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (20, 6, '[20,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (21, 0, '[21,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (21, 1, '[21,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (21, 2, '[21,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (21, 3, '[21,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (21, 4, '[21,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (21, 5, '[21,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (21, 6, '[21,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 0, '[22,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 1, '[22,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 2, '[22,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 3, '[22,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 4, '[22,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 5, '[22,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 6, '[22,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (22, 7, '[22,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 0, '[23,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 1, '[23,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 2, '[23,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 3, '[23,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 4, '[23,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 5, '[23,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 6, '[23,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (23, 7, '[23,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (24, 0, '[24,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (24, 1, '[24,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (24, 2, '[24,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (24, 3, '[24,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (24, 4, '[24,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (24, 5, '[24,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (24, 6, '[24,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (25, 0, '[25,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (25, 1, '[25,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (25, 2, '[25,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (25, 3, '[25,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (25, 4, '[25,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (25, 5, '[25,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (25, 6, '[25,6,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 0, '[26,0,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 1, '[26,1,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 2, '[26,2,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 3, '[26,3,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 4, '[26,4,0,"1",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 5, '[26,5,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 6, '[26,6,0,"3",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.plies VALUES (26, 7, '[26,7,1,"2",null,[],[],false,null,false,null]');
INSERT INTO gamelobby.proposals VALUES (1000013006, '[1000013006,14,15,"gomoku",{"size":15,"rule":"freestyle","opening":"","swap2":false,"bot":"none","private":false,"absence":60,"clock":"1d/move","rated":false},null]');
INSERT INTO gamelobby.rated VALUES (11, 'connect4', 8, 1000013000, 13, 1, '[11,"connect4",8,1000013000,13,1.0,[1618.6701575127624,329.41978343125686]]');
INSERT INTO gamelobby.rated VALUES (13, 'connect4', 8, 1000013000, 11, 0, '[13,"connect4",8,1000013000,11,0.0,[1381.3298424872376,329.41978343125686]]');
INSERT INTO gamelobby.ratings VALUES (11, 'connect4', '[11,"connect4",[1618.6701575127624,329.41978343125686],1,0,0]');
INSERT INTO gamelobby.ratings VALUES (13, 'connect4', '[13,"connect4",[1381.3298424872376,329.41978343125686],0,0,1]');
INSERT INTO gamelobby.reports VALUES (1000013002, '[1000013002,15,14,"",1000013000,"slow",[]]');
INSERT INTO gamelobby.runner_keys VALUES (1000013008, '[1000013008,"lab","96734c05994d9d0a93fb590b84de499c01f08f7a4c892cb8e28f0b8a00e35658"]');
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
INSERT INTO gamelobby.tournaments VALUES (1, '[1,"connect4",{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":true},{"tie_breaks":"fide-2026","games":1,"rounds":0,"rest":0,"entry":"open","openings":0,"format":"round-robin","secret":"1137eb1beb9d2b4db7d91f8d03eb844a7d35e1b44998f31f6a16258c3a232f55"},"running",1,3,3,1]');
INSERT INTO gamelobby.tournaments VALUES (2, '[2,"connect4",{"bot":"none","private":false,"absence":60,"clock":"5m+3s","rated":false},{"tie_breaks":"fide-2026","games":1,"rounds":0,"rest":5,"entry":"open","openings":0,"format":"ladder","secret":"cc08534a5405122f26f37b30e4ac4bd2b581cd2f5ce17008e6b3de9cb87536fb"},"paused",1,1,1,1]');
INSERT INTO gamelobby.tournaments VALUES (3, '[3,"connect4",{"bot":"none","private":false,"absence":60,"clock":"2s/move","rated":false},{"tie_breaks":"fide-2026","games":2,"rounds":0,"rest":5,"entry":"open","openings":4,"format":"ladder","hosted":{"zone":"Asia/Tokyo","deadline_ms":7226636399000,"late_ms":null,"size_mib":10,"files":200,"daily":30,"ladder_games":4,"baseline_games":2,"limits":{"memory_mib":512,"processes":64,"disk_mib":64,"output_kib":4096,"ponder":false},"points":"9 for 50% against easy"},"secret":"478b0138b175940bc4cb2ed169e2e892fd595ba232cff6e89ec1bfefad32c188"},"running",1,6,12,12]');
INSERT INTO gamelobby.versions VALUES (1000013011, '[1000013011,3,0,1,"easy",1000013000,17,"good",0,0,"","easy","excused","",""]');
INSERT INTO gamelobby.versions VALUES (1000013012, '[1000013012,3,18,1,"bot.py",1000013000,18,"good",1000013012,111,"b4f31c1284d6096ffca66cedeff3e0f189377c89f2a58c12a88400a5a17ba3e4","","timed","",""]');
INSERT INTO gamelobby.versions VALUES (1000013013, '[1000013013,3,19,1,"bot.py",1000013000,20,"good",1000013013,112,"0acfce780321f6ed5650303b2cf0d71d5caa10da72e953314d2a2a2b93edc7f1","","timed","",""]');
INSERT INTO gamelobby.versions VALUES (1000013027, '[1000013027,3,18,2,"bot.py",1000013000,18,"waiting",1000013027,112,"d61bf5d9d206add2637063d203a7826b5313ed576c3ac8b3956e6e182ec09960","","timed","",""]');
ALTER TABLE ONLY gamelobby.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.club_time
    ADD CONSTRAINT club_time_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.course_games
    ADD CONSTRAINT course_games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.entrants
    ADD CONSTRAINT entrants_pkey PRIMARY KEY (tournament, player);
ALTER TABLE ONLY gamelobby.file_parts
    ADD CONSTRAINT file_parts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.fixtures
    ADD CONSTRAINT fixtures_pkey PRIMARY KEY (tournament, number);
ALTER TABLE ONLY gamelobby.letters
    ADD CONSTRAINT letters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.offers
    ADD CONSTRAINT offers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY gamelobby.outputs
    ADD CONSTRAINT outputs_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY gamelobby.runner_keys
    ADD CONSTRAINT runner_keys_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY gamelobby.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (id);
CREATE INDEX course_games_of ON gamelobby.course_games USING btree (tournament, id);
CREATE INDEX letters_to ON gamelobby.letters USING btree (player, id);
CREATE INDEX matches_of_seat_0 ON gamelobby.matches USING btree (seat0, id);
CREATE INDEX matches_of_seat_1 ON gamelobby.matches USING btree (seat1, id);
CREATE INDEX matches_of_table ON gamelobby.matches USING btree (((split_part((record)::text, ','::text, 2))::bigint), id);
CREATE UNIQUE INDEX one_host ON gamelobby.nodes USING btree (is_host) WHERE is_host;
CREATE INDEX rated_in_order ON gamelobby.rated USING btree (player, game, ended_ms);
CREATE INDEX undecided_fixtures ON gamelobby.fixtures USING btree (tournament, number) WHERE (reason IS NULL);
