"""The one layer that speaks Telegram."""
