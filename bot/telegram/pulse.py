"""When it was last known that updates can arrive. An idle bot has a pulse too."""

import time

SILENCE_SECONDS = 60


class Pulse:
    def __init__(self) -> None:
        self.beat()

    def beat(self) -> None:
        self._last = time.monotonic()

    @property
    def stopped(self) -> bool:
        return time.monotonic() - self._last > SILENCE_SECONDS
