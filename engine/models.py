"""The one place that knows which model a KB asks for."""

from dataclasses import replace

from engine.bayes.exclusive import Exclusive
from engine.bayes.independent import Independent
from engine.bayes.links import Links
from engine.bayes.reading import backgrounds, links_of
from engine.protocol import OwnModel
from kb.knowledge import Evidence, Knowledge, Rules
from kb.vocabulary import Vocabulary


def compile_model(vocabulary: Vocabulary, knowledge: Knowledge, laid_out: Links | None = None) -> OwnModel:
    """`laid_out` holds links of the same evidence, whose arrays the model can share."""
    if isinstance(knowledge, Evidence):
        model = Exclusive if knowledge.model == "exclusive" else Independent
        if laid_out and not any(question.values for question in vocabulary.questions.values()):
            links = replace(laid_out, background=backgrounds(vocabulary, knowledge.backgrounds, laid_out.states))
        else:  # each model cuts a number into states in its own way
            links = links_of(vocabulary, knowledge)
        return model(vocabulary, links, knowledge.answer_error)
    # These load more of SciPy, which a command on a KB of evidence needn't wait for.
    from engine.cases.as_rules import CaseRules
    from engine.cases.scenarios import Scenarios
    from engine.rules.written import WrittenRules

    if isinstance(knowledge, Rules):
        return WrittenRules(vocabulary, knowledge)
    return (CaseRules if knowledge.model == "rules" else Scenarios)(vocabulary, knowledge)
