-- Those who came by an invitation. LIKELIER_OPERATORS names the others, and is not stored.
-- `invitation` is the hash of the one that was used. Being unique, it lets only one of two racing users in.
CREATE TABLE operators (
    id BIGINT PRIMARY KEY,
    since DOUBLE PRECISION NOT NULL,
    invitation TEXT NOT NULL UNIQUE
);

-- Invitations that are still unused. `inviter` is NULL for the command line.
CREATE TABLE invitations (
    hash TEXT PRIMARY KEY,
    inviter BIGINT,
    expires DOUBLE PRECISION NOT NULL
);

-- The fact `bot` holds its name in Telegram, so that a link can be made without Telegram.
ALTER TABLE facts ADD COLUMN value TEXT;

-- The numbers that each improvement replaced, and what with, in the keys of `version`.
CREATE TABLE improvements (
    id BIGINT PRIMARY KEY,
    kb BIGINT NOT NULL REFERENCES kbs ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    version BIGINT NOT NULL,
    numbers TEXT NOT NULL
);
