"""Conversations, storage, the Telegram transport, its simulator and the command line."""
