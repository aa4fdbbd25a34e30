-- The truth about each game. Rows are only ever added, and the key settles races.
CREATE TABLE events (
    game TEXT NOT NULL,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;

-- What must be found without replaying a game. Written in the same commit as its events.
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
CREATE INDEX games_by_update ON games (updated_at);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_for_computers ON games (updated_at) WHERE computer_due;
CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;

-- A tournament is one document, replaced only by whoever read the seq before.
CREATE TABLE tournaments (
    id TEXT NOT NULL PRIMARY KEY,
    seq INTEGER NOT NULL,
    body TEXT NOT NULL
);

-- When a server was last known to be running.
CREATE TABLE heartbeat (at INTEGER NOT NULL);
INSERT INTO heartbeat VALUES (0);
