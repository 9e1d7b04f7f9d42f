"""Handing a consultation over to a person: a user's request, and the notes that then pass through the bot."""
