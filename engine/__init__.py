"""Inference, question prices, stopping, explanation, learning and evaluation. No I/O, and deterministic."""
