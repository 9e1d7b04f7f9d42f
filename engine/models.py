"""The one place that knows which model a KB asks for."""

from engine.bayes.exclusive import Exclusive
from engine.bayes.independent import Independent
from engine.bayes.reading import links_of
from engine.protocol import OwnModel
from kb.knowledge import Evidence, Knowledge, Rules
from kb.vocabulary import Vocabulary


def compile_model(vocabulary: Vocabulary, knowledge: Knowledge) -> OwnModel:
    if isinstance(knowledge, Evidence):
        model = Exclusive if knowledge.model == "exclusive" else Independent
        return model(vocabulary, links_of(vocabulary, knowledge), knowledge.answer_error)
    # These load more of SciPy, which a command on a KB of evidence needn't wait for.
    from engine.cases.as_rules import CaseRules
    from engine.cases.scenarios import Scenarios
    from engine.rules.written import WrittenRules

    if isinstance(knowledge, Rules):
        return WrittenRules(vocabulary, knowledge)
    return (CaseRules if knowledge.model == "rules" else Scenarios)(vocabulary, knowledge)
