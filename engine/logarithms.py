"""Probabilities as logarithms."""

import numpy as np

from engine.protocol import Floats

# Stands for log 0. Being finite, it survives sums and sparse products without making a NaN.
NEVER = -1e6
OUT = NEVER / 2  # below this, a hypothesis is ruled out


def log(p: Floats) -> Floats:
    return np.asarray(np.log(p, out=np.full(np.shape(p), NEVER), where=p > 0))


def log_odds(p: Floats) -> Floats:
    return np.asarray(log(p) - np.log(np.maximum(1 - p, 1e-12)))


def chance(odds: Floats) -> Floats:
    """Turn log odds into probabilities."""
    return np.asarray(1 / (1 + np.exp(np.minimum(-odds, 700))))


def shares(logs: Floats) -> Floats:
    """Normalise to a sum of 1, or to all zeros when everything is ruled out."""
    top = logs[logs.argmax()]
    if top < OUT:
        return np.zeros_like(logs)
    weights: Floats = np.exp(logs - top)
    weights /= weights.sum()
    return weights


def mix(before: Floats, after: Floats, strength: float) -> Floats:
    """PROSPECTOR's graded answer, (1 − w)·before + w·after."""
    return np.asarray(np.logaddexp(before + np.log(1 - strength), after + np.log(strength)))


def surprise(p: Floats) -> Floats:
    """−p·log₂ p, whose sum over a distribution is its entropy in bits."""
    return np.asarray(p * -np.log2(p + 1e-300))
