"""From a file's fields, with their defaults and gaps, to a KB or a dataset; and from a KB back to a file."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from kb import translations
from kb.knowledge import BACKGROUND, Cases, Dataset, Evidence, KnowledgeBase, Rules
from kb.questions import Question
from kb.schema import HypothesisEntry, KBFile, QuestionEntry
from kb.settings import Settings
from kb.vocabulary import Hypothesis, Vocabulary

M = TypeVar("M", bound=BaseModel)

_LEARNABLE = ("answer_error", "sharpness", "shrinkage", "margin", "blanks")


def resolve(file: KBFile) -> KnowledgeBase | Dataset:
    """Resolve a file that `kb.building.build` has checked."""
    vocabulary = _taken(
        Vocabulary,
        file,
        languages=translations.languages(file),
        questions={key: _taken(Question, entry) for key, entry in file.questions.items()},
        hypotheses={key: _taken(Hypothesis, entry) for key, entry in file.hypotheses.items()},
    )
    parts: dict[str, Any] = {"vocabulary": vocabulary, "settings": _taken(Settings, file), "tests": file.tests}
    if not file.cases:
        return KnowledgeBase(knowledge=_matched(Rules, file) if file.rules else _evidence(file), **parts)
    model, has_numbers = file.implied_model, any(question.values for question in file.questions.values())
    plain = "rules" if model == "rules" or (model is None and has_numbers) else "exclusive"
    return Dataset(
        cases=_matched(Cases, file, model=plain, priors=file.stated_priors, rows=file.cases),
        open=_left_open(file),
        learnt=file.learnt and file.model is not None,
        counted_as=("independent" if model == "independent" else "exclusive") if file.needs_links else None,
        **parts,
    )


def as_file(kb: KnowledgeBase) -> KBFile:
    """Write a KB's fields as a person would, leaving out those that have their plain value."""
    known = _unusual(kb.knowledge)
    by_question = {"background": known.pop("backgrounds", {}), "weight": known.pop("weights", {})}
    by_hypothesis = {
        "prior": known.pop("priors", {}),
        "utility": known.pop("utilities", {}),
        "evidence": known.pop("links", {}),
    }
    if "rows" in known:
        # Leaving one of these out would mean "choose it".
        known |= {name: getattr(kb.knowledge, name) for name in _LEARNABLE}
        known |= {"cases": known.pop("rows"), "learnt": True}
    if kb.tests:
        known["tests"] = kb.tests
    fields = _unusual(kb.vocabulary) | _unusual(kb.settings) | known
    fields.pop("languages", None)
    fields["questions"] = {key: _entry(QuestionEntry, key, q, by_question) for key, q in kb.questions.items()}
    fields["hypotheses"] = {key: _entry(HypothesisEntry, key, h, by_hypothesis) for key, h in kb.hypotheses.items()}
    return KBFile.model_construct(**fields)


def _evidence(file: KBFile) -> Evidence:
    return _taken(
        Evidence,
        file,
        priors=file.stated_priors,
        backgrounds={key: q.background for key, q in file.questions.items() if q.background != BACKGROUND},
        links={key: hypothesis.evidence for key, hypothesis in file.hypotheses.items() if hypothesis.evidence},
    )


def _matched(kind: type[M], file: KBFile, **fields: Any) -> M:
    weights = {key: q.weight for key, q in file.questions.items() if q.weight not in (None, 1)}
    utilities = {key: h.utility for key, h in file.hypotheses.items() if h.utility is not None}
    return _taken(kind, file, weights=weights, utilities=utilities, **fields)


def _left_open(file: KBFile) -> frozenset[str]:
    left = {name for name in _LEARNABLE if getattr(file, name) is None}
    if file.implied_model is None:
        left.add("model")
    if not any(question.weight for question in file.questions.values()):  # they are relative, so one fixes them all
        left.add("weights")
    return frozenset(left)


def _taken(part: type[M], whole: BaseModel, **fields: Any) -> M:
    """Make a part of the fields that a whole has under the same names. An `auto` one gets the part's default."""
    known = part.model_fields
    shared = {name: value for name, value in vars(whole).items() if name in known and value is not None}
    return _unchecked(part, shared | fields)


def _unchecked(model: type[M], fields: dict[str, Any]) -> M:
    """Do as `model_construct`, which takes several times as long, as it copies every default."""
    return cast(M, _blank(model).model_copy(update=fields))


@cache
def _blank(model: type[BaseModel]) -> BaseModel:
    return model.model_construct(**dict.fromkeys(name for name, f in model.model_fields.items() if f.is_required()))


def _unusual(part: BaseModel) -> dict[str, Any]:
    fields = type(part).model_fields
    return {name: value for name, value in vars(part).items() if value != fields[name].default}


def _entry(entry: type[M], key: str, wording: BaseModel, numbers: dict[str, dict[str, Any]]) -> M:
    own: dict[str, Any] = {name: values[key] for name, values in numbers.items() if key in values}
    return _unchecked(entry, _unusual(wording) | own)
