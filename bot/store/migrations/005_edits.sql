-- The edits made in the chat that this version brought, in its own keys. NULL if there were none.
ALTER TABLE versions ADD COLUMN edits TEXT;
