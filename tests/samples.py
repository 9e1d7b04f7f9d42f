"""Knowledge bases for tests and benchmarks."""

import random
from functools import cache

from bot.files.loading import load, ready
from bot.files.publishing import EXAMPLES
from kb.resolving import resolve
from kb.schema import KBFile


@cache
def example(name, **settings):
    return load(EXAMPLES / f"{name}.yaml", settings)


def written(*parts, **settings):
    return ready(resolve(written_file(*parts, **settings)))


def written_file(hypotheses, questions=None, **settings):
    """Make a KB's file from {name: (prior, evidence)}. Questions are yes/no unless `questions` describes them."""
    keys = {key: f"{key}?" for _, evidence in hypotheses.values() for key in evidence} | (questions or {})
    described = {name: {"prior": prior, "evidence": evidence} for name, (prior, evidence) in hypotheses.items()}
    return KBFile.model_validate({"title": "Sample", "questions": keys, "hypotheses": described, **settings})


def generated(*sizes, **settings):
    return ready(resolve(generated_file(*sizes, **settings)))


def generated_file(hypotheses, questions, links=12, seed=0, **settings):
    rng = random.Random(seed)
    rows = {
        f"Cause {h}": (
            round(rng.uniform(0.2, 1) / max(2, hypotheses), 8),
            {f"q{q}": (round(rng.uniform(0.5, 0.98), 2), 0.02) for q in rng.sample(range(questions), links)},
        )
        for h in range(hypotheses)
    }
    return written_file(rows, {f"q{q}": f"Is there sign number {q}?" for q in range(questions)}, **settings)


def case_table(count):
    rng = random.Random(11)
    rows = ["Fault,Noise,Leak,Load,Heat,Make"]
    for fault in rng.choices(range(6), k=count):
        cells = rng.random() < fault / 6, rng.random() < fault % 2 * 0.8, rng.gauss(fault, 1), rng.gauss(fault % 3, 1)
        rows.append("Fault {},{},{},{:.2f},{:.2f},{}".format(fault, *cells, rng.choice("ABC")))
    return "\n".join(rows)
