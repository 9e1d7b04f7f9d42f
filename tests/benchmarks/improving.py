"""What confirmed cases add to an expert's imperfect numbers, and what one source of wrong ones can take away.

    python -m tests.benchmarks.improving [DATA_FOLDER [FIRST_SEED [DRAWS]]]

The expert's log odds are off by a normal error of 1.5, and a quarter of the links are missing. Cases are drawn from the
true numbers. Figures are the share whose cause leads, by the KB's own model with every question answered.
All KBs meet the same users, and a tie for the lead is shared.
"""

import sys

import numpy as np

from bot.files.loading import file_bytes, load
from engine.evaluation import recorded, simulated
from engine.interview import Engine
from engine.learning.improving import improved, trust_in, usable
from engine.learning.updating import chances
from engine.learning.weighing import by_repeats, by_user
from engine.moves import Answer
from engine.protocol import Case
from kb.questions import NO, YES
from kb.resolving import as_file
from kb.tables.measuring import cases_for
from tests.benchmarks.people import show
from tests.benchmarks.sizes import DATA, public_files, sized

ROUNDS, USERS = sized((10, 20_000), (1, 50))
COUNTS, COPIES = (12, 30, 100, 1000), 500
BESIDE = 0, 100, 1000  # honest cases
ERROR, MISSING = 1.5, 0.25


def spoilt(kb, rng):
    def off(question, link):
        present = np.clip(chances(question, link, 0), 1e-4, 1 - 1e-4)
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


def users_of(kb):
    """Simulate users, as (S, N) marks of their answers and (N,) causes."""
    engine = Engine(kb)
    states, cases = engine.own_model.links.states, list(simulated(engine, USERS, seed=0))
    marks = np.zeros((len(states), len(cases)))
    for column, case in enumerate(cases):
        marks[[states.of(engine.question_index[key], value)[0] for key, value in case.answers.items()], column] = 1
    return marks, np.array([engine.hypothesis_index[case.outcome] for case in cases])


def accuracy(kb, users):
    """Sum each user's log likelihoods, which is what answering every question does, but all at once."""
    model, (marks, causes) = Engine(kb.plain()).own_model, users
    start = model.start()
    logs = (start.logs if model.rivals else start.odds)[:, None] + model.shifts.by_hypothesis(marks)
    leads = logs >= logs.max(axis=0) - 1e-9
    return 100 * np.mean(leads[causes, np.arange(len(causes))] / leads.sum(axis=0))


def blanked(cases, share, rng):
    return [Case({k: v for k, v in case.answers.items() if rng.random() >= share}, case.outcome) for case in cases]


def one_round(true, users, seed):
    """Give the accuracies as cases come in, and the points that wrong cases move them by."""
    rng = np.random.default_rng([seed, 3])
    expert, whole = spoilt(true, rng), list(simulated(Engine(true), COUNTS[-1], seed=2 * seed + 1))
    half = blanked(whole, 0.5, rng)

    def after(batches):
        return accuracy(improved(expert, batches, trust_in(expert, batches)), users)

    honest = {0: accuracy(expert, users)} | {count: after(by_repeats(half[:count])) for count in COUNTS}
    wrong = str(rng.choice([h for h in true.hypotheses if h != half[0].outcome]))
    copies, varied = [Case(half[0].answers, wrong)] * COPIES, [(-1, Case(c.answers, wrong)) for c in half[:COPIES]]
    moves = [
        [after(by_repeats(half[:count] + copies)), after(by_user([*enumerate(half[:count]), *varied]))]
        - np.float64(honest[count])
        for count in BESIDE
    ]
    return [*honest.values(), after(by_repeats(whole[: COUNTS[0]]))], moves


def place(kb, hypothesis, signs):
    """Find a fault's place when just its written signs are reported. Faults with the same signs can't all be first."""
    engine = Engine(kb)
    ranking = engine.replay(Answer(key, YES if key in signs else NO) for key in kb.questions).ranking
    return 1 + (ranking.probabilities > ranking.probabilities[engine.hypothesis_index[hypothesis]] + 1e-9).sum()


def main(folder, first=0, rounds=ROUNDS):
    gains, losses, attacks = [], [], []
    for name in ("car", "medical"):
        true = load(folder / "people" / f"{name}.json", {})
        users = users_of(true)
        draws = [one_round(true, users, seed) for seed in range(first, first + rounds)]
        figures, moves = (np.array(part) for part in zip(*draws, strict=True))
        best, before, most = accuracy(true, users), figures[:, 0], figures[:, len(COUNTS)]
        closed = 100 * (most - before).mean() / (best - before).mean(), 100 * ((most - before) / (best - before)).min()
        gains.append([name, *figures[:, :-1].mean(axis=0), best, *closed])
        losses.append([name, *(figures[:, 1:] - before[:, None]).min(axis=0)])
        for count, moved in zip(BESIDE, abs(moves).swapaxes(0, 1), strict=True):
            attacks.append([f"{name}, beside {count}", *moved.mean(axis=0), *moved.max(axis=0)])
    counts = [f"{count:,} cases" for count in COUNTS]
    show(["% right", "Expert's", *counts, "True", "% of gap closed", "In the worst draw"], gains)
    show(["Points gained in the worst draw", *counts, "12 with no blank"], losses)
    show(["Points moved by 500 wrong cases", "Copies", "One user", "Copies, worst", "One user, worst"], attacks)
    kb, path = load(folder / "faults" / "espresso-help.xlsx", {}), folder / "faults" / "espresso-confirmed.xlsx"
    cases = recorded(kb.vocabulary, cases_for(as_file(kb), file_bytes(path), path.name).rows)
    batches = usable(kb, by_repeats(cases))
    new = improved(kb, batches, trust_in(kb, batches))
    rows = []
    for title, each in (("as written", kb), ("improved", new)):
        places = np.array([place(each, hypothesis, links) for hypothesis, links in kb.knowledge.links.items()])
        rows.append([title, *map(str, (len(each.hypotheses), (places == 1).sum(), places.max()))])
    show(["espresso", "Faults", "First on their own signs", "The lowest place"], rows)


if __name__ == "__main__":
    main(public_files(sys.argv[1] if sys.argv[1:] else DATA), *map(int, sys.argv[2:]))
