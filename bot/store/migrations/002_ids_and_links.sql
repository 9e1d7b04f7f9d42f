-- format_2.py rewrites the rows.

-- The secret of the link that the user came by, or NULL if they came by the catalogue.
ALTER TABLE consultations ADD COLUMN link TEXT;

-- The ids that follow its questions, choices and hypotheses across versions. NULL until it is published.
ALTER TABLE versions ADD COLUMN ids TEXT;
