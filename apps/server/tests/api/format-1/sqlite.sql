-- The schema as format 1 made it.
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO _sqlx_migrations VALUES(1,'start','2026-12-25 05:41:05',true,X'72837565dd6f7150254fef75ecb5072bf91717e3d67d8a400649d37b5921bb941fa0b7dd461e36dfb9ae3e54bdb05cc7',2688684);
CREATE TABLE events (
    game TEXT NOT NULL,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, seq)
);
CREATE TABLE games (
    id TEXT NOT NULL PRIMARY KEY,
    public INTEGER NOT NULL,
    tournament TEXT,
    seq INTEGER NOT NULL,
    status TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    flag_at INTEGER,
    computer_at INTEGER,
    tournament_at INTEGER
) WITHOUT ROWID;
CREATE INDEX games_in_lobby ON games (status, updated_at) WHERE public;
CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;
CREATE INDEX flag_duties ON games (flag_at) WHERE flag_at IS NOT NULL;
CREATE INDEX computer_duties ON games (computer_at) WHERE computer_at IS NOT NULL;
CREATE INDEX tournament_duties ON games (tournament_at) WHERE tournament_at IS NOT NULL;
CREATE TABLE tournaments (
    id TEXT NOT NULL PRIMARY KEY,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE uptime (
    period INTEGER NOT NULL PRIMARY KEY,
    began_at INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
);
