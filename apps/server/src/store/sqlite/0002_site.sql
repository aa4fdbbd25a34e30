-- Accounts, and all else that a public site needs. A `body` is JSON with its version in `v`.
-- A person is the id of an account, or else stands for a guest's secret.

-- The job that brings a game's archive row, names and ratings up to date. Every game is due one.
ALTER TABLE games ADD COLUMN archive_at INTEGER;
UPDATE games SET archive_at = 0;
CREATE INDEX archive_duties ON games (archive_at) WHERE archive_at IS NOT NULL;

-- Who plays what, and the result. Written with each event that changes that.
CREATE TABLE archive (
    game TEXT NOT NULL PRIMARY KEY,
    seq INTEGER NOT NULL,
    slow BOOLEAN NOT NULL,
    has_account BOOLEAN NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE account_games (
    game TEXT NOT NULL,
    account TEXT NOT NULL,
    seq INTEGER NOT NULL,
    color TEXT NOT NULL,
    status TEXT NOT NULL,
    opened_at INTEGER NOT NULL,
    PRIMARY KEY (game, account)
) WITHOUT ROWID;
CREATE INDEX games_of_account ON account_games (account, opened_at, game);
CREATE INDEX unfinished_games_of_account ON account_games (account, opened_at, game)
WHERE status IN ('waiting', 'playing');

CREATE TABLE accounts (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name without its case, and as it looks.
    folded TEXT NOT NULL UNIQUE,
    skeleton TEXT NOT NULL UNIQUE,
    -- Hashes. An empty password matches nothing.
    password TEXT NOT NULL,
    recovery TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    bot BOOLEAN NOT NULL,
    admin BOOLEAN NOT NULL,
    banned BOOLEAN NOT NULL,
    -- Each wrong password moves this on.
    failures_until INTEGER NOT NULL
);

CREATE TABLE sessions (
    key TEXT NOT NULL PRIMARY KEY,
    id TEXT NOT NULL,
    account TEXT NOT NULL,
    bot BOOLEAN NOT NULL,
    label TEXT NOT NULL,
    created_at INTEGER NOT NULL
);
CREATE INDEX sessions_of_account ON sessions (account);

CREATE TABLE relations (
    account TEXT NOT NULL,
    other TEXT NOT NULL,
    blocked BOOLEAN NOT NULL,
    PRIMARY KEY (account, other)
);
CREATE INDEX relations_to_account ON relations (other);

CREATE TABLE ratings (
    account TEXT NOT NULL,
    variant TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    provisional BOOLEAN NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    rated_at INTEGER NOT NULL,
    -- 'people', 'bots' or 'none'.
    board TEXT NOT NULL,
    PRIMARY KEY (account, variant)
);
CREATE INDEX leaderboards ON ratings (variant, board, provisional, rating DESC);

-- The key is why a game counts only once.
CREATE TABLE rating_changes (
    game TEXT NOT NULL,
    account TEXT NOT NULL,
    variant TEXT NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    rating_before INTEGER NOT NULL,
    rating_after INTEGER NOT NULL,
    provisional BOOLEAN NOT NULL,
    PRIMARY KEY (game, account)
);
CREATE INDEX rating_history ON rating_changes (account, variant, number);

CREATE TABLE challenges (
    id TEXT NOT NULL PRIMARY KEY,
    challenger TEXT NOT NULL,
    challenged TEXT NOT NULL,
    status TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX challenges_from ON challenges (challenger);
CREATE UNIQUE INDEX open_challenges ON challenges (challenged, challenger) WHERE status = 'open';

CREATE TABLE chat (
    game TEXT NOT NULL,
    number INTEGER NOT NULL,
    -- A spectator has none.
    color TEXT,
    account TEXT,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE INDEX chat_of_account ON chat (account) WHERE account IS NOT NULL;

CREATE TABLE reports (
    id TEXT NOT NULL PRIMARY KEY,
    at INTEGER NOT NULL,
    reporter TEXT NOT NULL,
    player TEXT,
    body TEXT NOT NULL
);
CREATE INDEX reports_from ON reports (reporter);

-- The rest lasts only as long as the server that wrote it.

CREATE TABLE nodes (
    id TEXT NOT NULL PRIMARY KEY,
    seen_at INTEGER NOT NULL
);

CREATE TABLE seeks (
    id TEXT NOT NULL PRIMARY KEY,
    person TEXT NOT NULL,
    node TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    body TEXT NOT NULL,
    -- The seat that it has been given.
    game TEXT,
    color TEXT
);

-- Who is connected, for the other servers to see: a seat as GAME/COLOR, or a person as @PERSON.
CREATE TABLE presence (
    id TEXT NOT NULL,
    node TEXT NOT NULL,
    left_at INTEGER,
    PRIMARY KEY (id, node)
);
