"""What confirmed cases add to an expert's imperfect numbers, and what one source of wrong ones can take away.

    python -m tests.benchmarks.improving [DATA_FOLDER]

The expert's log odds are off by a normal error of 1.5, and a quarter of the links are missing. Cases are drawn from the
true numbers. Figures are the share whose cause leads, by the KB's own model with every question answered.
"""

import sys

import numpy as np

from bot.files.loading import file_bytes, load
from engine.evaluation import recorded, simulated
from engine.interview import Engine
from engine.learning.improving import chances, improved
from engine.learning.weighing import by_repeats, by_user
from engine.moves import Answer
from engine.protocol import Case
from kb.questions import NO, YES
from kb.resolving import as_file
from kb.tables import cases_for
from tests.benchmarks.people import show
from tests.benchmarks.sizes import DATA, public_files, sized

ROUNDS, USERS = sized((10, 2000), (1, 50))
COUNTS, COPIES = (12, 100, 1000), 500
ERROR, MISSING = 1.5, 0.25


def spoilt(kb, rng):
    def off(question, link):
        present = chances(question, link, 0).clip(1e-4, 1 - 1e-4)
        if not question.choices:
            odds = present[0] / present[1] * np.exp(ERROR * rng.standard_normal())
            return (odds / (1 + odds), *link[1:])
        present *= np.exp(ERROR * rng.standard_normal(len(present)))
        return {choice: (chance,) for choice, chance in zip(question.choices, present / present.sum(), strict=True)}

    links = {
        hypothesis: {key: off(kb.questions[key], link) for key, link in own.items() if rng.random() >= MISSING}
        for hypothesis, own in kb.knowledge.links.items()
    }
    return kb.model_copy(update={"knowledge": kb.knowledge.model_copy(update={"links": links})})


def accuracy(kb, cases):
    """Sum each case's log likelihoods, which is what answering every question does, but all at once."""
    engine = Engine(kb.plain())
    model, states = engine.own_model, engine.own_model.links.states
    marks = np.zeros((len(states), len(cases)))
    for column, case in enumerate(cases):
        marks[[states.of(engine.question_index[key], value)[0] for key, value in case.answers.items()], column] = 1
    start = model.start()
    leaders = ((start.logs if model.rivals else start.odds)[:, None] + model.shifts.by_hypothesis(marks)).argmax(axis=0)
    return 100 * np.mean([engine.hypotheses[h] == case.outcome for h, case in zip(leaders, cases, strict=True)])


def blanked(cases, share, rng):
    return [Case({k: v for k, v in case.answers.items() if rng.random() >= share}, case.outcome) for case in cases]


def one_round(true, seed):
    """Yield rows of figures, each under its name."""
    rng, engine = np.random.default_rng([seed, 3]), Engine(true)
    expert, users = spoilt(true, rng), list(simulated(engine, USERS, seed=2 * seed))
    whole = list(simulated(engine, COUNTS[-1], seed=2 * seed + 1))
    half, before, best = blanked(whole, 0.5, rng), accuracy(expert, users), accuracy(true, users)

    def after(batches):
        return accuracy(improved(expert, batches), users)

    for name, cases in (("half blank", half), ("no blank", whole)):
        yield name, [before, *(after(by_repeats(cases[:count])) for count in COUNTS), best]
    wrong = str(rng.choice([h for h in true.hypotheses if h != half[0].outcome]))
    copies, varied = [Case(half[0].answers, wrong)] * COPIES, [(-1, Case(c.answers, wrong)) for c in half[:COPIES]]
    for name, honest in (("alone", []), ("beside 1,000 honest cases", half)):
        base = after(by_repeats(honest))
        yield name, [after(by_repeats(honest + copies)) - base, after(by_user([*enumerate(honest), *varied])) - base]


def place(kb, hypothesis, signs):
    """Find a fault's place when just its written signs are reported. Faults with the same signs can't all be first."""
    engine = Engine(kb)
    ranking = engine.replay(Answer(key, YES if key in signs else NO) for key in kb.questions).ranking
    return 1 + (ranking.probabilities > ranking.probabilities[engine.hypothesis_index[hypothesis]] + 1e-9).sum()


def main(folder):
    gains, attacks = [], []
    for name in ("car", "medical"):
        true = load(folder / "people" / f"{name}.json", {})
        rounds = [dict(one_round(true, seed)) for seed in range(ROUNDS)]
        for row in rounds[0]:
            figures = np.array([each[row] for each in rounds])
            mean = figures.mean(axis=0)
            if len(mean) == 2:
                attacks.append([f"{name}, {row}", *abs(figures).mean(axis=0), *abs(figures).max(axis=0)])
            else:
                closed = 100 * (mean[-2] - mean[0]) / (mean[-1] - mean[0])
                gains.append([f"{name}, {row}", *mean, closed, (figures[:, 1] - figures[:, 0]).min()])
    show(["% right", "Expert's", "12 cases", "100", "1,000", "True", "% of gap closed", "Worst change by 12"], gains)
    show(["Points moved by 500 wrong cases", "Copies", "One user", "Copies, worst", "One user, worst"], attacks)
    kb, path = load(folder / "faults" / "espresso-help.xlsx", {}), folder / "faults" / "espresso-confirmed.xlsx"
    cases = recorded(kb.vocabulary, cases_for(as_file(kb), file_bytes(path), path.name).rows)
    new = improved(kb, by_repeats(cases))
    rows = []
    for title, each in (("as written", kb), ("improved", new)):
        places = np.array([place(each, hypothesis, links) for hypothesis, links in kb.knowledge.links.items()])
        rows.append([title, *map(str, (len(each.hypotheses), (places == 1).sum(), places.max()))])
    show(["espresso", "Faults", "First on their own signs", "The lowest place"], rows)


if __name__ == "__main__":
    main(public_files(sys.argv[1] if sys.argv[1:] else DATA))
