"""The forms of one species, such as its male and its female, as one taxon that answers as they do on average."""

from collections.abc import Mapping, Sequence

from kb.keys.characters import Character, Description

Form = Mapping[str, Description]  # by character


def merged(characters: Mapping[str, Character], forms: Sequence[Form]) -> Form:
    """Describe a species by its forms. A form that a character doesn't describe may have any of its states."""
    if len(forms) == 1:
        return forms[0]
    described: dict[str, Description] = {}
    for id_ in dict.fromkeys(id_ for form in forms for id_ in form):
        character, own = characters[id_], [form.get(id_, {}) for form in forms]
        if ends := [end for span in own if isinstance(span, tuple) for end in span]:
            described[id_] = min(ends), max(ends)
        else:
            shares = [_filled(character, some) for some in own if not isinstance(some, tuple)]
            described[id_] = {state: sum(some[state] for some in shares) / len(shares) for state in character.states}
    return described


def _filled(character: Character, shares: Mapping[str, float]) -> dict[str, float]:
    unstated = 0.5 if not character.is_choice else 0 if shares else 1 / len(character.states)
    return {state: shares.get(state, unstated) for state in character.states}
