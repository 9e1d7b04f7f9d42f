"""Belief rules, written or made of past cases. Shapes: K rules, Q questions, S states, H outcomes, A answers."""
