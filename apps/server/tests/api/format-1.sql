-- A database as format 1 wrote it. Never change it: every later version must open it whole.
BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO "_sqlx_migrations" VALUES(1,'start','2026-12-25 05:41:05',1,X'49FD000BB2BFDCDEBC0FC8BF9A169DDE5ECDAD261E5234587B420326C4798518DF76A1247A3FA743378B518E8341F334',2688684);
CREATE TABLE events (
    game TEXT NOT NULL,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;
INSERT INTO "events" VALUES('running',1,'{"v":1,"at":1798177265590,"event":"opened","variant":"vortex","fen":"rnbqkbnr/pppppppp/8/7v/V7/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 -","clock":{"kind":"days-per-move","days":3},"two_one_zero":false,"strict":false,"first_move_ms":null,"games_before":0,"half_points_before":[0,0,0]}');
INSERT INTO "events" VALUES('running',2,'{"v":1,"at":1798177265590,"event":"seated","color":"white","occupant":{"name":"Zoë","key":"cdb59355f3ba293977fc0945fb85f11822d412c45c7520c7121bd2234f6c1f48"}}');
INSERT INTO "events" VALUES('running',3,'{"v":1,"at":1798177265590,"event":"seated","color":"black","occupant":{"name":"Bo","key":"cdb59355f3ba293977fc0945fb85f11822d412c45c7520c7121bd2234f6c1f48"}}');
INSERT INTO "events" VALUES('running',4,'{"v":1,"at":1798177265619,"event":"moved","long":"e2e4"}');
INSERT INTO "events" VALUES('running',5,'{"v":1,"at":1798177265645,"event":"moved","long":"h5e2"}');
INSERT INTO "events" VALUES('running',6,'{"v":1,"at":1798177265671,"event":"moved","long":"b1c3"}');
INSERT INTO "events" VALUES('ag7x2bshtced',1,'{"v":1,"at":1798177265807,"event":"opened","variant":"vorchess","fen":"1/16/16/16/PPPPPPPPpppppppp/RNBQKBNRrnbkqbnr w - - 0 1","clock":{"kind":"increment","initial_ms":300000,"increment_ms":2000},"two_one_zero":true,"strict":false,"first_move_ms":null,"games_before":1,"half_points_before":[0,2,0]}');
INSERT INTO "events" VALUES('ag7x2bshtced',2,'{"v":1,"at":1798177265807,"event":"seated","color":"black","occupant":{"name":"Ann","key":"567b02c7ab972e3030406b87cb3a95c14e8ad5b893f99ef4da4ef767891bea20"}}');
INSERT INTO "events" VALUES('ag7x2bshtced',3,'{"v":1,"at":1798177265807,"event":"seated","color":"white","occupant":{"name":"Bo","key":"567b02c7ab972e3030406b87cb3a95c14e8ad5b893f99ef4da4ef767891bea20"}}');
INSERT INTO "events" VALUES('ag7x2bshtced',4,'{"v":1,"at":1798177265831,"event":"aborted"}');
INSERT INTO "events" VALUES('ppnjd3fvaxva',1,'{"v":1,"at":1798177265902,"event":"opened","variant":"vorchess","fen":"1/16/16/16/PPPPPPPPpppppppp/RNBQKBNRrnbkqbnr w - - 0 1","clock":{"kind":"unlimited"},"two_one_zero":true,"strict":true,"first_move_ms":300000,"games_before":0,"half_points_before":[0,0,0]}');
INSERT INTO "events" VALUES('ppnjd3fvaxva',2,'{"v":1,"at":1798177265902,"event":"seated","color":"white","occupant":{"name":"Bo","key":"7dc18a9b3421f5754b4e1c340d73294e5b3380db7fb4e9cba6794b353a15a2c7"}}');
INSERT INTO "events" VALUES('ppnjd3fvaxva',3,'{"v":1,"at":1798177265902,"event":"seated","color":"black","occupant":{"name":"Ann","key":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1"}}');
INSERT INTO "events" VALUES('ppnjd3fvaxva',4,'{"v":1,"at":1798177265923,"event":"arrived","seats":["black"]}');
INSERT INTO "events" VALUES('ppnjd3fvaxva',5,'{"v":1,"at":1798177265940,"event":"left","color":"white","how":"resignation"}');
INSERT INTO "events" VALUES('thinking',1,'{"v":1,"at":1798177265843,"event":"opened","variant":"chess","fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","clock":{"kind":"unlimited"},"two_one_zero":false,"strict":false,"first_move_ms":null,"games_before":0,"half_points_before":[0,0,0]}');
INSERT INTO "events" VALUES('thinking',2,'{"v":1,"at":1798177265843,"event":"seated","color":"black","occupant":{"name":"Ann","key":"419c486bad035276000b56855043400909a48f1263a43686e2083c272a088ff3"}}');
INSERT INTO "events" VALUES('thinking',3,'{"v":1,"at":1798177265843,"event":"seated","color":"white","occupant":{"name":"Computer level 2","level":2}}');
INSERT INTO "events" VALUES('mated',1,'{"v":1,"at":1798177265684,"event":"opened","variant":"vorchess","fen":"1/16/16/16/PPPPPPPPpppppppp/RNBQKBNRrnbkqbnr w - - 0 1","clock":{"kind":"increment","initial_ms":300000,"increment_ms":2000},"two_one_zero":true,"strict":false,"first_move_ms":null,"games_before":0,"half_points_before":[0,0,0]}');
INSERT INTO "events" VALUES('mated',2,'{"v":1,"at":1798177265684,"event":"seated","color":"white","occupant":{"name":"Ann","key":"567b02c7ab972e3030406b87cb3a95c14e8ad5b893f99ef4da4ef767891bea20"}}');
INSERT INTO "events" VALUES('mated',3,'{"v":1,"at":1798177265684,"event":"seated","color":"black","occupant":{"name":"Bo","key":"567b02c7ab972e3030406b87cb3a95c14e8ad5b893f99ef4da4ef767891bea20"}}');
INSERT INTO "events" VALUES('mated',4,'{"v":1,"at":1798177265715,"event":"moved","long":"e2e4"}');
INSERT INTO "events" VALUES('mated',5,'{"v":1,"at":1798177265731,"event":"moved","long":"l2l4"}');
INSERT INTO "events" VALUES('mated',6,'{"v":1,"at":1798177265747,"event":"moved","long":"d1g4"}');
INSERT INTO "events" VALUES('mated',7,'{"v":1,"at":1798177265770,"event":"moved","long":"l1l2"}');
INSERT INTO "events" VALUES('mated',8,'{"v":1,"at":1798177265787,"event":"moved","long":"g4l4"}');
INSERT INTO "events" VALUES('mated',9,'{"v":1,"at":1798177265806,"event":"rematch-agreed"}');
INSERT INTO "events" VALUES('mated',10,'{"v":1,"at":1798177265807,"event":"continued","game":"ag7x2bshtced"}');
CREATE TABLE games (
    id TEXT NOT NULL PRIMARY KEY,
    public INTEGER NOT NULL,
    tournament TEXT,
    seq INTEGER NOT NULL,
    status TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    deadline INTEGER,
    computer_due INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "games" VALUES('running',1,NULL,6,'playing',1798177265671,1798436465671,0);
INSERT INTO "games" VALUES('ag7x2bshtced',0,NULL,4,'aborted',1798177265831,NULL,0);
INSERT INTO "games" VALUES('ppnjd3fvaxva',0,'tuesday',5,'finished',1798177265947,NULL,0);
INSERT INTO "games" VALUES('thinking',0,NULL,3,'playing',1798177265847,NULL,1);
INSERT INTO "games" VALUES('mated',0,NULL,10,'finished',1798177265811,NULL,0);
CREATE TABLE heartbeat (at INTEGER NOT NULL);
INSERT INTO "heartbeat" VALUES(1798177266004);
CREATE TABLE tournaments (
    id TEXT NOT NULL PRIMARY KEY,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "tournaments" VALUES('tuesday',7,'{"version":1,"organiser_key":"f33d1c3e2565efacc4f692d92d0e587e0ac0cb49b6370be136efefaa7b10b403","clock":{"kind":"unlimited"},"online":true,"no_show_ms":300000,"entries_open":true,"occupants":{"Ann":{"name":"Ann","key":"49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1"},"Bo":{"name":"Bo","key":"7dc18a9b3421f5754b4e1c340d73294e5b3380db7fb4e9cba6794b353a15a2c7"},"Computer level 1":{"name":"Computer level 1","level":1}},"games":[{"round":1,"table":1,"game":"ppnjd3fvaxva","settled":true}],"event":{"version":1,"title":"Tuesday","variant":"vorchess","format":"swiss","scoring":"2-1-0","rounds":2,"seed":1,"players":[{"name":"Ann"},{"name":"Bo"},{"name":"Computer level 1"},{"name":"Cy"}],"pairings":[{"round":1,"tables":[{"table":1,"players":["Bo","Ann"],"result":{"winner":"Ann","by":"resignation"}}],"byes":[]}]}}');
CREATE INDEX games_by_update ON games (updated_at);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_for_computers ON games (updated_at) WHERE computer_due;
CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;
COMMIT;
