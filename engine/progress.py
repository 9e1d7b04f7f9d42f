"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[float], None]  # is told a share from 0 to 1


def silently(share: float) -> None:
    """Show no progress."""
