-- The tables of `../sqlite/0001_start.sql`, where they are explained.

CREATE TABLE events (
    game TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, seq)
);

CREATE TABLE games (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    public BOOLEAN NOT NULL,
    tournament TEXT COLLATE "C",
    seq BIGINT NOT NULL,
    status TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    flag_at BIGINT,
    computer_at BIGINT,
    tournament_at BIGINT
);
CREATE INDEX games_in_lobby ON games (status, updated_at) WHERE public;
CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;
CREATE INDEX flag_duties ON games (flag_at) WHERE flag_at IS NOT NULL;
CREATE INDEX computer_duties ON games (computer_at) WHERE computer_at IS NOT NULL;
CREATE INDEX tournament_duties ON games (tournament_at) WHERE tournament_at IS NOT NULL;

CREATE TABLE tournaments (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    seq BIGINT NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE uptime (
    period BIGINT NOT NULL PRIMARY KEY,
    began_at BIGINT NOT NULL,
    seen_at BIGINT NOT NULL
);
