-- Times are milliseconds since 1970. `../postgres` has the same tables.

-- The truth about each game. Rows are only ever added, and the key settles races.
CREATE TABLE events (
    game TEXT NOT NULL,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, seq)
);

-- What must be found without replaying a game. Written in the same commit as its events.
CREATE TABLE games (
    id TEXT NOT NULL PRIMARY KEY,
    public INTEGER NOT NULL,
    tournament TEXT,
    seq INTEGER NOT NULL,
    status TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    -- When each duty may next be claimed. A lease moves the time on.
    flag_at INTEGER,
    computer_at INTEGER,
    tournament_at INTEGER
) WITHOUT ROWID;
CREATE INDEX games_in_lobby ON games (status, updated_at) WHERE public;
CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;
CREATE INDEX flag_duties ON games (flag_at) WHERE flag_at IS NOT NULL;
CREATE INDEX computer_duties ON games (computer_at) WHERE computer_at IS NOT NULL;
CREATE INDEX tournament_duties ON games (tournament_at) WHERE tournament_at IS NOT NULL;

-- A tournament is one document, replaced only by whoever read the seq before.
CREATE TABLE tournaments (
    id TEXT NOT NULL PRIMARY KEY,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL
);

-- The periods in which games could be played. The time between two is on nobody's clock.
CREATE TABLE uptime (
    period INTEGER NOT NULL PRIMARY KEY,
    began_at INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
);
