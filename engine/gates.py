"""A question with `ask_if` waits for its *gates*, and is asked only if their answers open them."""

from collections.abc import Mapping
from graphlib import TopologicalSorter

import numpy as np

from engine.moves import Answers
from engine.protocol import Floats, Mask
from kb.questions import Question


class Gates:
    def __init__(self, questions: Mapping[str, Question]) -> None:
        self._questions = questions
        self._index = {key: q for q, key in enumerate(questions)}
        waits = {key: question.ask_if for key, question in questions.items() if question.ask_if}
        # Each comes after the questions that it waits for.
        self._waiting = {key: list(waits[key]) for key in TopologicalSorter(waits).static_order() if key in waits}

    def needed_for(self, marked: Mask) -> Mask:
        """Extend a (Q,) mask to the questions that the marked ones wait for."""
        return self.passed_back(marked.astype(float)) > 0

    def passed_back(self, prices: Floats) -> Floats:
        """Make each gate worth as much as the best question that waits for it."""
        prices = prices.copy()
        for key, gates in reversed(self._waiting.items()):
            for gate in map(self._index.__getitem__, gates):
                prices[gate] = max(prices[gate], prices[self._index[key]])
        return prices

    def reachable(self, unasked: Mask, answers: Answers) -> Mask:
        """Mark the unasked questions that no answer has shut off."""
        reachable = unasked.copy()
        for key, gates in self._waiting.items():
            is_open = all(reachable[self._index[gate]] or self._opens(gate, key, answers) for gate in gates)
            reachable[self._index[key]] &= is_open
        return reachable

    def waiting(self, answers: Answers) -> Mask:
        """Mark the questions with a gate still unanswered."""
        waiting = np.zeros(len(self._index), dtype=bool)
        for key, gates in self._waiting.items():
            waiting[self._index[key]] = not all(gate in answers for gate in gates)
        return waiting

    def retired(self, answers: Answers) -> set[str]:
        """Name the answered questions whose `ask_if` doesn't hold."""
        standing = dict(answers)
        for key, gates in self._waiting.items():
            if key in standing and not all(self._opens(gate, key, standing) for gate in gates):
                del standing[key]
        return answers.keys() - standing.keys()

    def _opens(self, gate: str, key: str, answers: Answers) -> bool:
        conditions = self._questions[key].ask_if[gate]
        return gate in answers and any(self._questions[gate].meets(answers[gate], c) for c in conditions)
