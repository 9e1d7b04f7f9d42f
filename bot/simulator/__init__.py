"""A strict Bot API on loopback, and the demo and scripted conversations that run on it."""
