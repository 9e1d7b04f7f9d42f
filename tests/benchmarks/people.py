"""The interview with people who slip, measure roughly, have two problems, or have one that the KB lacks.

    python -m tests.benchmarks.people [DATA_FOLDER [PART...]]

The parts are crowd, told, complaints, learnt, two and records. Every KB runs with its default settings.
"""

import csv
import sys
from pathlib import Path
from statistics import fmean

import numpy as np

from bot.files.loading import file_bytes, load, read_file
from engine.evaluation import Evaluation, recorded, simulated, trials
from engine.interview import Engine
from engine.learning import learn
from engine.protocol import Case
from engine.suggestions import index_of, suggest
from kb.questions import NO, YES
from kb.resolving import as_file, resolve
from kb.tables.measuring import cases_for
from kb.text import fold
from tests.benchmarks.sizes import DATA, public_files, sized

ROUNDS, USERS = sized((10, 80), (1, 4))
MISS, CLAIM, WRONG_CHOICE, ERROR = 0.1, 0.01, 0.05, 0.1
SURE = 0.8
HONESTY = "outsiders: % given a winner", "% at 80% or more", "% of winners at 80% or more that are right"


def show(header, rows):
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(cell if isinstance(cell, str) else f"{cell:.1f}" for cell in row) + " |", flush=True)
    print()


def with_mean(rows):
    seen = []
    for name, *figures in rows:
        seen.append(figures)
        yield name, *figures
    yield "**mean**", *np.nanmean(seen, axis=0)


def share(flags):
    flags = list(flags)
    return 100 * fmean(flags) if flags else float("nan")


def careless(kb, case, rng):
    """Let a user miss signs, claim others, pick wrong choices and measure roughly."""
    answers = {}
    for key, value in case.answers.items():
        question, luck = kb.questions[key], rng.random()
        if question.kind == "number":
            link = kb.knowledge.links[case.outcome].get(key)
            low, high = link.between if link else (question.values[0], question.values[-1])
            value = float(rng.uniform(low, high) * (1 + ERROR * rng.standard_normal()))
        elif question.kind == "choice":
            value = str(rng.choice([c for c in question.choices if c != value])) if luck < WRONG_CHOICE else value
        elif luck < (MISS if value == YES else CLAIM):
            value = -value
        answers[key] = value
    return Case(answers, case.outcome)


def as_written(file):
    """Make an engine whose simulated users have the file's own chances, with none of its allowance for slips."""
    return Engine(resolve(file.model_copy(update={"stop": "all", "answer_error": 0})))


def drawn(whole, hypotheses, count, seed):
    """Draw users who have some of a file's hypotheses."""
    engine = as_written(keeping(whole, hypotheses))
    rng = np.random.default_rng([seed, 2])
    return [careless(engine.kb, case, rng) for case in simulated(engine, count, evenly=True, seed=seed)]


def keeping(file, hypotheses):
    kept = {key: entry for key, entry in file.hypotheses.items() if key in hypotheses}
    return file.model_copy(update={"hypotheses": kept, "tests": ()})


def named(insiders):
    return share(t.causes[:1] == (t.truth,) for t in insiders)


def honesty(insiders, outsiders):
    sure = [t for t in (*insiders, *outsiders) if t.causes and t.confidence >= SURE]
    return (
        share(bool(t.causes) for t in outsiders),
        share(t.causes != () and t.confidence >= SURE for t in outsiders),
        share(t.causes[0] == t.truth for t in sure),
    )


def crowd(folder, settings):
    def figures(name):
        whole, insiders, outsiders = read_file(folder / "people" / f"{name}.json", settings).kb, [], []
        for seed in range(ROUNDS):
            order = np.random.default_rng(seed).permutation(list(whole.hypotheses)).tolist()
            out, kept = order[: len(order) // 5], order[len(order) // 5 :]
            engine = Engine(resolve(keeping(whole, kept)))
            insiders += trials(engine, drawn(whole, kept, USERS * 3 // 4, seed))
            outsiders += trials(engine, drawn(whole, out, USERS // 4, seed))
        run = Evaluation.of(insiders)
        right = 100 * run.accuracy, named(insiders), share(len(t.causes) > 1 for t in insiders)
        longest = max(t.screens for t in (*insiders, *outsiders))
        return name, *right, run.screens, run.taps, longest, *honesty(insiders, outsiders)

    header = "The crowd", "insiders: % led", "% named", "% given two", "screens", "taps", "longest"
    show((*header, *HONESTY), with_mean(map(figures, ("car", "medical", "signs", "mushrooms"))))


def telling(kb, cases, rng):
    """Merge some cases into one user, who types one sign of each first."""
    answers = {key: YES if any(case.answers[key] == YES for case in cases) else NO for key in kb.questions}
    own = ([key for key in kb.knowledge.links[case.outcome] if case.answers[key] == YES] for case in cases)
    complaint = ", ".join(kb.questions[str(rng.choice(signs))].text.rstrip("?") for signs in own if signs)
    return Case(answers, cases[0].outcome, complaint)


def told(folder, settings):
    engine, rng = Engine(load(folder / "people" / "symcat.json", settings)), np.random.default_rng(0)
    users = (telling(engine.kb, [case], rng) for case in simulated(engine, 2 * ROUNDS * USERS, evenly=True))
    run = Evaluation.of(trials(engine, (user for user in users if user.complaint)))
    show(("One sign told first", "% right", "screens", "taps"), [("symcat", 100 * run.accuracy, run.screens, run.taps)])


def two(folder, settings):
    file = read_file(folder / "people" / "signs.json", settings).kb
    engine, rng = Engine(resolve(file)), np.random.default_rng(0)
    careful = list(simulated(as_written(file), 2 * ROUNDS * USERS, evenly=True))

    def figures(size):
        groups = [careful[at : at + size] for at in range(0, len(careful), 2)]
        groups = [group for group in groups if len({case.outcome for case in group}) == size]
        users = [telling(engine.kb, group, rng) for group in groups]
        users = [careless(engine.kb, user, rng)._replace(complaint=user.complaint) for user in users]
        results = list(trials(engine, users))
        right = share(
            set(t.causes) == {case.outcome for case in group} for t, group in zip(results, groups, strict=True)
        )
        return f"{size}", right, share(len(t.causes) == 2 for t in results), fmean(t.screens for t in results)

    show(
        ("Causes, a sign of each told first", "% with just those named", "% given two", "screens"), map(figures, (1, 2))
    )


def complaints(folder, settings):
    data = resolve(read_file(folder / "tables" / "symptom-lists.csv", settings).kb)
    engine, signs = Engine(learn(data)), {}
    for case in recorded(data.vocabulary, set(data.cases.rows)):
        signs.setdefault(fold(case.outcome), set()).update(key for key, value in case.answers.items() if value == YES)
    with (folder / "records" / "complaints.csv").open(encoding="utf-8") as file:
        rows = [(text, signs[fold(name)]) for text, name in list(csv.reader(file))[1:] if fold(name) in signs]
    index, offered, right = index_of(engine), [], []
    for text, own in rows[: sized(None, 10)]:
        offer = suggest(engine.start, index, text)
        shown = offer.screen.signs if offer.screen else offer.matches[:4]
        offered.append(len(shown))
        right.append(sum(sign.question in own for sign in shown))
    show(("Complaints", "signs offered", "of the disease"), [(str(len(right)), fmean(offered), f"{fmean(right):.2f}")])


def learnt(folder, settings):
    def figures(name):
        data, insiders, outsiders, whole = resolve(read_file(folder / "cases" / f"{name}.csv", settings).kb), [], [], []
        rng = np.random.default_rng(0)
        classes = np.array_split(rng.permutation(list(data.hypotheses)), 5)
        folds = np.array_split(rng.permutation(len(data.cases.rows)), 5)
        for out, held in list(zip(classes, folds, strict=True))[:ROUNDS]:
            tried = [data.cases.rows[row] for row in held]
            taught = [data.cases.rows[row] for row in np.setdiff1d(range(len(data.cases.rows)), held)]
            whole += trials(Engine(learn(data.with_cases(rows=tuple(taught)))), recorded(data.vocabulary, tried))
            fewer = as_file(data.knowing(data.cases)).model_copy(update={"learnt": False, "model": None})
            fewer = keeping(fewer, set(data.hypotheses) - set(out))
            engine = Engine(
                learn(resolve(fewer.model_copy(update={"cases": tuple(r for r in taught if r[-1] not in out)})))
            )
            insiders += trials(engine, recorded(data.vocabulary, (row for row in tried if row[-1] not in out)))
            outsiders += trials(engine, recorded(data.vocabulary, (row for row in data.cases.rows if row[-1] in out)))
        run = Evaluation.of(whole)
        return name, 100 * run.accuracy, run.screens, named(insiders), *honesty(insiders, outsiders)

    header = "Learnt KBs", "no class left out: % led", "screens", "a fifth left out: % of insiders named"
    show((*header, *HONESTY), with_mean(map(figures, sized(("soybean", "dermatology", "audiology", "zoo"), ("zoo",)))))


def records(folder, settings):
    def figures(name):
        engine = Engine(load(folder / "records" / f"{name}-train.csv", settings))
        test = folder / "records" / f"{name}-test.csv"
        rows = cases_for(as_file(engine.kb), file_bytes(test), test.name).rows
        run = Evaluation.of(trials(engine, recorded(engine.kb.vocabulary, rows)))
        return name, engine.kb.knowledge.blanks, 100 * run.accuracy, run.screens, 100 * run.confidence

    show(
        ("Real records", "a blank is", "% right", "screens", "% confidence"),
        map(figures, sized(("dxy", "muzhi"), ("dxy",))),
    )


def main(folder=DATA, *words):
    """A word such as ticks=1 is a setting to lay over every KB, for comparison."""
    names, settings = [word for word in words if "=" not in word], dict(w.split("=") for w in words if "=" in w)
    for part in crowd, told, complaints, learnt, two, records:
        if not names or part.__name__ in names:
            part(public_files(Path(folder)), settings)


if __name__ == "__main__":
    main(*sys.argv[1:])
