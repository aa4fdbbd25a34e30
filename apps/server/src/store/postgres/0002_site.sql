-- The tables of `../sqlite/0002_site.sql`, where they are explained.

ALTER TABLE games ADD COLUMN archive_at BIGINT;
UPDATE games SET archive_at = 0;
CREATE INDEX archive_duties ON games (archive_at) WHERE archive_at IS NOT NULL;

CREATE TABLE archive (
    game TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    seq BIGINT NOT NULL,
    slow BOOLEAN NOT NULL,
    has_account BOOLEAN NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE account_games (
    game TEXT COLLATE "C" NOT NULL,
    account TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    color TEXT NOT NULL,
    status TEXT NOT NULL,
    opened_at BIGINT NOT NULL,
    PRIMARY KEY (game, account)
);
CREATE INDEX games_of_account ON account_games (account, opened_at, game);
CREATE INDEX unfinished_games_of_account ON account_games (account, opened_at, game)
WHERE status IN ('waiting', 'playing');

CREATE TABLE accounts (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT COLLATE "C" NOT NULL UNIQUE,
    skeleton TEXT COLLATE "C" NOT NULL UNIQUE,
    password TEXT NOT NULL,
    recovery TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    bot BOOLEAN NOT NULL,
    admin BOOLEAN NOT NULL,
    banned BOOLEAN NOT NULL,
    failures_until BIGINT NOT NULL
);

CREATE TABLE sessions (
    key TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    id TEXT COLLATE "C" NOT NULL,
    account TEXT COLLATE "C" NOT NULL,
    bot BOOLEAN NOT NULL,
    label TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX sessions_of_account ON sessions (account);

CREATE TABLE relations (
    account TEXT COLLATE "C" NOT NULL,
    other TEXT COLLATE "C" NOT NULL,
    blocked BOOLEAN NOT NULL,
    PRIMARY KEY (account, other)
);
CREATE INDEX relations_to_account ON relations (other);

CREATE TABLE ratings (
    account TEXT COLLATE "C" NOT NULL,
    variant TEXT COLLATE "C" NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    provisional BOOLEAN NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    rated_at BIGINT NOT NULL,
    board TEXT NOT NULL,
    PRIMARY KEY (account, variant)
);
CREATE INDEX leaderboards ON ratings (variant, board, provisional, rating DESC);

CREATE TABLE rating_changes (
    game TEXT COLLATE "C" NOT NULL,
    account TEXT COLLATE "C" NOT NULL,
    variant TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    rating_before BIGINT NOT NULL,
    rating_after BIGINT NOT NULL,
    provisional BOOLEAN NOT NULL,
    PRIMARY KEY (game, account)
);
CREATE INDEX rating_history ON rating_changes (account, variant, number);

CREATE TABLE challenges (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    challenger TEXT COLLATE "C" NOT NULL,
    challenged TEXT COLLATE "C" NOT NULL,
    status TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX challenges_from ON challenges (challenger);
CREATE UNIQUE INDEX open_challenges ON challenges (challenged, challenger) WHERE status = 'open';

CREATE TABLE chat (
    game TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    color TEXT,
    account TEXT COLLATE "C",
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE INDEX chat_of_account ON chat (account) WHERE account IS NOT NULL;

CREATE TABLE reports (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    at BIGINT NOT NULL,
    reporter TEXT COLLATE "C" NOT NULL,
    player TEXT COLLATE "C",
    body TEXT NOT NULL
);
CREATE INDEX reports_from ON reports (reporter);

CREATE TABLE nodes (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

CREATE TABLE seeks (
    id TEXT COLLATE "C" NOT NULL PRIMARY KEY,
    person TEXT COLLATE "C" NOT NULL,
    node TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL,
    game TEXT COLLATE "C",
    color TEXT
);

CREATE TABLE presence (
    id TEXT COLLATE "C" NOT NULL,
    node TEXT COLLATE "C" NOT NULL,
    left_at BIGINT,
    PRIMARY KEY (id, node)
);
