"""The end user's consultation."""
