"""A property that is worked out when first wanted."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class cached(Generic[T]):
    """Python 3.12's `cached_property`.

    That of 3.11 holds one lock for all instances of a class, so a large KB's step in a thread would hold up every tap.
    """

    def __init__(self, function: Callable[[Any], T]) -> None:
        self._function = function

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return cast(T, self)
        value = vars(instance)[self._function.__name__] = self._function(instance)
        return value
