"""What every feature is made of: an event comes in, a handler takes its turn, and a screen goes out."""
