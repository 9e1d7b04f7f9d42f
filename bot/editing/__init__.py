"""Editing in the chat: wording, photos and causes. The edits gather in a draft, which `bot/operate` publishes."""
