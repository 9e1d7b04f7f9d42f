"""The one place that knows which model a KB asks for."""

from engine.bayes.exclusive import Exclusive
from engine.bayes.independent import Independent
from engine.bayes.links import Links
from engine.protocol import Model
from engine.rules.cases import CaseRules, Scenarios
from engine.rules.written import WrittenRules
from kb.schema import KnowledgeBase


def compile_model(kb: KnowledgeBase) -> Model:
    if kb.cases:
        return CaseRules(kb) if kb.model == "rules" else Scenarios(kb)
    if kb.rules:
        return WrittenRules(kb)
    return Exclusive(kb, Links.of(kb)) if kb.model == "exclusive" else Independent(kb, Links.of(kb))
