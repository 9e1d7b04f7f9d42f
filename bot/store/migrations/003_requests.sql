-- Whether the KB's users may ask for a person.
ALTER TABLE kbs ADD COLUMN handover INTEGER NOT NULL DEFAULT 0;

-- The language of the user's Telegram, for messages that answer none of theirs.
ALTER TABLE users ADD COLUMN app_language TEXT NOT NULL DEFAULT '';

-- An outcome that the KB lacks, in the words of whoever typed it. `outcome` is then empty, as for "none of these".
ALTER TABLE consultations ADD COLUMN typed_outcome TEXT;

-- Whether an operator recorded the outcome. It is then out of the user's reach.
ALTER TABLE consultations ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;

-- Derived, for statistics. `screens` is NULL in older rows, which had a screen for each answer.
-- `fixed` says that a fix worked.
ALTER TABLE consultations ADD COLUMN screens INTEGER;
ALTER TABLE consultations ADD COLUMN fixed INTEGER NOT NULL DEFAULT 0;

-- A request for a person. `moves` are those that the user agreed to send. Whatever deletes its consultation or its KB
-- deletes it too, with its notes and its undelivered mail. The checks are deferred so that tables load in any order.
CREATE TABLE requests (
    id BIGINT PRIMARY KEY,
    consultation BIGINT NOT NULL REFERENCES consultations ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    kb BIGINT NOT NULL REFERENCES kbs ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    created DOUBLE PRECISION NOT NULL,
    is_open INTEGER NOT NULL,
    moves TEXT NOT NULL
);
CREATE INDEX requests_of_consultation ON requests (consultation);

-- A text or a photo that one side of a request sent to the other. `photo` is Telegram's id for the file.
CREATE TABLE notes (
    id BIGINT PRIMARY KEY,
    request BIGINT NOT NULL REFERENCES requests ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    by_operator INTEGER NOT NULL,
    text TEXT NOT NULL,
    photo TEXT NOT NULL
);
CREATE INDEX notes_of_request ON notes (request, id);

-- Mail from one chat to another has a negative id, and names the request that it is about.
ALTER TABLE inbox ADD COLUMN request BIGINT REFERENCES requests ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
CREATE INDEX inbox_of_request ON inbox (request) WHERE request IS NOT NULL;

-- What a user has sent, until they confirm what it is for.
CREATE TABLE held (
    id BIGINT PRIMARY KEY,
    user_id BIGINT NOT NULL,
    text TEXT NOT NULL,
    photo TEXT NOT NULL
);
CREATE INDEX held_of_user ON held (user_id, id);
