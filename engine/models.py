"""The one place that knows which model a KB asks for."""

from engine.bayes.exclusive import Exclusive
from engine.bayes.independent import Independent
from engine.bayes.links import Links
from engine.protocol import Model
from kb.schema import KBFile


def compile_model(kb: KBFile) -> Model:
    if kb.cases or kb.rules:
        from engine.rules import cases, written

        if kb.rules:
            return written.WrittenRules(kb)
        return cases.CaseRules(kb) if kb.model == "rules" else cases.Scenarios(kb)
    return Exclusive(kb, Links.of(kb)) if kb.model == "exclusive" else Independent(kb, Links.of(kb))
