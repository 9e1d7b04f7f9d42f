"""The one layer that speaks SQL. Reads are awaited; writes are statements that the caller commits together."""
