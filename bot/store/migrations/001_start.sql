-- Times are seconds since 1970. Ids other than Telegram's rise with time.

CREATE TABLE facts (
    name TEXT PRIMARY KEY
);

-- An update is committed here before Telegram is told that it arrived. `reply` is set in the transaction that
-- applies it. Once that has been sent, all but `id` and `received` is erased, and the row only bars a redelivery.
CREATE TABLE inbox (
    id BIGINT PRIMARY KEY,
    received DOUBLE PRECISION NOT NULL,
    chat BIGINT,
    event TEXT,
    reply TEXT
);
CREATE INDEX inbox_pending ON inbox (chat) WHERE chat IS NOT NULL;

CREATE TABLE users (
    id BIGINT PRIMARY KEY,
    language TEXT NOT NULL DEFAULT '',
    consultation BIGINT,
    expects TEXT NOT NULL DEFAULT '',
    message BIGINT NOT NULL DEFAULT 0,
    shown DOUBLE PRECISION NOT NULL DEFAULT 0,
    shown_date BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE kbs (
    id BIGINT PRIMARY KEY,
    slug TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    version BIGINT NOT NULL,
    published INTEGER NOT NULL,
    listed INTEGER NOT NULL
);

-- A version with no `kb` is a draft's, or a deleted KB's. Its body never changes.
-- `file` is the upload that it came from, and `source` holds that file's name and the settings chosen for it.
CREATE TABLE versions (
    id BIGINT PRIMARY KEY,
    kb BIGINT,
    number INTEGER,
    title TEXT NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    source TEXT,
    body TEXT NOT NULL,
    file BYTEA
);
CREATE UNIQUE INDEX versions_of_kb ON versions (kb, number);

-- `version` and `state` are the consultation. The columns after them are derived, for lists and statistics.
CREATE TABLE consultations (
    id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL,
    kb BIGINT,
    version BIGINT NOT NULL,
    revision INTEGER NOT NULL,
    state TEXT NOT NULL,
    updated DOUBLE PRECISION NOT NULL,
    answers INTEGER NOT NULL,
    question TEXT,
    leader TEXT,
    outcome TEXT
);
CREATE INDEX consultations_of_user ON consultations (user_id, id);
CREATE INDEX consultations_of_kb ON consultations (kb, id);

CREATE TABLE drafts (
    id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL,
    created DOUBLE PRECISION NOT NULL,
    state TEXT NOT NULL,
    version BIGINT,
    data BYTEA NOT NULL
);

CREATE TABLE audit (
    id BIGINT PRIMARY KEY,
    user_id BIGINT,
    time DOUBLE PRECISION NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL
);
