"""Belief rules: how strongly each fires, and the model of those that someone wrote."""
