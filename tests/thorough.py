"""How long the random walks and the property tests run. CI sets THOROUGH=1, and `make test` alone runs them short."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))


def length(full, short):
    return full if THOROUGH else short
