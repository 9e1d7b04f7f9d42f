"""The dependencies that a sparse key leaves unsaid.

Clavis shows a character only once every taxon that is left is scored for it. A key that began as couplets relies on
that: "teeth short or long?" is scored for the toothed species alone, and means nothing for the others. So a character
waits for the answers that leave just the taxa that it describes, or for "don't know" in their place.

The price is that a slip shuts the right branch. So in a shallow key a character waits only for a lopsided question,
which the interview would otherwise put off as telling little.

A set of forms is an integer with a bit for each.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from operator import or_

from kb.keys.characters import UNKNOWN, Character
from kb.keys.depth import is_deep
from kb.keys.forms import Form

LOPSIDED = 0.75  # of a question's taxa, on one side of it


def gated(characters: Mapping[str, Character], forms: Sequence[Form]) -> dict[str, Character]:
    """Give a dependency to each character that has none of its own, if one other character says when it applies."""
    scored: dict[str, int] = defaultdict(int)
    having: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))  # by character, then by state
    for number, form in enumerate(forms):
        for id_, description in form.items():
            scored[id_] |= 1 << number
            if characters[id_].is_choice and not isinstance(description, tuple):
                for state in description:
                    having[id_][state] |= 1 << number
    places = {id_: place for place, id_ in enumerate(characters)}

    @cache
    def only_if(described: int) -> dict[str, list[str]]:
        wider = (id_ for id_ in forms[described.bit_length() - 1] if scored[id_] & ~described)
        for gate in sorted(wider, key=lambda id_: (scored[id_].bit_count(), places[id_])):
            within = {state: some for state, some in having[gate].items() if not some & ~described}
            if reduce(or_, within.values(), 0) == described:
                return {gate: [*within, UNKNOWN]}
        return {}

    implied = {id_: only_if(scored[id_]) for id_ in list(scored) if not characters[id_].only_if}
    if not is_deep(implied):
        implied = {
            id_: gates
            for id_, gates in implied.items()
            if any(scored[id_].bit_count() > LOPSIDED * scored[gate].bit_count() for gate in gates)
        }
    return {id_: replace(each, only_if=implied.get(id_, each.only_if)) for id_, each in characters.items()}
