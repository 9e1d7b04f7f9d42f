"""What a user can ask of the bot itself: help, language, history and privacy."""
