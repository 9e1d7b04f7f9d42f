-- The secret of the link that the user came by, or NULL if they came by the catalogue.
ALTER TABLE consultations ADD COLUMN link TEXT;
