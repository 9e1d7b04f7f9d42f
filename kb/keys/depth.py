"""How far a user may have to go in a key."""

from collections.abc import Collection, Mapping
from graphlib import TopologicalSorter

LONG_CHAIN = 10  # characters, each of which waits for the one before


def longest_chain(links: Mapping[str, Collection[str]]) -> int:
    """Count the questions in the longest chain, where each one names those next to it on one side."""
    lengths: dict[str, int] = {}
    for question in TopologicalSorter(links).static_order():
        lengths[question] = 1 + max((lengths[other] for other in links.get(question, ())), default=0)
    return max(lengths.values(), default=0)


def is_deep(gates: Mapping[str, Collection[str]]) -> bool:
    """Tell whether some character waits for more others than a chat of the usual length would get through."""
    return longest_chain(gates) >= LONG_CHAIN
