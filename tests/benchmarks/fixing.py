"""The effort of getting a fault fixed, against the optimum and simpler orders: python -m tests.benchmarks.fixing

A user has one fault, drawn by the priors, and answers as the KB expects. Effort counts the questions, the fixes tried
and, where none works, giving up. On the small KBs it is an exact expectation, and elsewhere a mean over seeded users.
"""

import random
import sys
from functools import cache
from statistics import fmean

import numpy as np

from bot.consult.wording import CONTENDER
from bot.files.loading import read_file
from engine.evaluation import simulated
from engine.fixes import RELIABLE
from engine.interview import Engine
from engine.moves import Answer, Tried, Try
from engine.policy.trying import ASKING, READING, best_fix
from engine.policy.verdicts import Verdict
from engine.users import NO_NOISE, User
from kb.questions import NO, YES
from kb.resolving import as_file, resolve
from kb.schema import KBFile
from tests.benchmarks.people import as_written, show
from tests.benchmarks.sizes import DATA, public_files, sized
from tests.samples import example


class World:
    def __init__(self, engine):
        self.engine, self.fixes, self.priors = engine, engine.fixes, engine.model.priors
        self.giving_up = self.fixes.giving_up(self.fixes.chances(self.priors))
        self.own_fixes = np.flatnonzero(~self.fixes.is_professional).tolist()

    def chances(self, key, value):
        return self.engine.model.profiles.chances(self.engine.question_index[key], value)[:-1]

    def asking(self, keys):
        costs = [self.engine.kb.questions[key].cost for key in keys]
        return ASKING * self.fixes.usual * fmean(costs) * (1 + READING * (len(keys) - 1))

    def failing(self, weights, fix):
        return weights * np.where(self.fixes.of == fix, 1 - RELIABLE, 1)

    def following(self, step, weights):
        """Follow the engine down every branch. It must put one question at a time."""
        prompt, mass = step.next, weights.sum()
        if prompt is None:
            return self.giving_up * mass
        if isinstance(prompt, Try):
            fix = self.fixes.of[self.engine.hypothesis_index[prompt.hypothesis]]
            failed = step.then(Tried(prompt.hypothesis, "failed"))
            return self.fixes.efforts[fix] * mass + self.following(failed, self.failing(weights, fix))
        key, effort = prompt.question, self.asking([prompt.question]) * mass
        for value in [step.answers[key]] if key in step.answers else (YES, NO):  # asked twice, they say the same
            after = step.leading_to(self.engine.amended(step.moves, Answer(key, value)))
            effort += self.following(after, weights if key in step.answers else weights * self.chances(key, value))
        return effort

    def interview(self, engine, case):
        """Give the last step of one user's interview, and its effort. Here the right fix always works."""
        user, step, effort = User(engine, case, NO_NOISE, np.zeros((len(engine.questions), 2))), engine.start, 0
        # On a result with two problems, they tap "Try the fixes".
        while prompt := step.next or (step.verdict is Verdict.TWO and best_fix(step)):
            is_fix = isinstance(prompt, Try)
            effort += self.fixes.efforts[self.fix_of(prompt.hypothesis)] if is_fix else self.asking(prompt.questions)
            step = step.leading_to(engine.amended(step.moves, user.reply(prompt)[0]))
        return step, effort

    def in_order(self, hypotheses, case):
        """Give the effort of trying some hypotheses' fixes in turn, and tell whether one worked."""
        order = [fix for fix in dict.fromkeys(map(self.fix_of, hypotheses)) if fix in self.own_fixes]
        if (right := self.fix_of(case.outcome)) in order:
            return self.fixes.efforts[order[: order.index(right) + 1]].sum(), True
        return self.fixes.efforts[order].sum(), False

    def fix_of(self, hypothesis):
        return self.fixes.of[self.engine.hypothesis_index[hypothesis]]

    def optimum(self):
        """Solve by dynamic programming over the answers given and the fixes tried."""
        keys = self.engine.questions

        @cache
        def best(answers, tried):
            weights = self.priors * np.prod([self.chances(*answer) for answer in answers], axis=0)
            for fix in tried:
                weights = self.failing(weights, fix)
            mass, left = weights.sum(), [key for key in keys if key not in dict(answers)]
            ways = [self.fixes.efforts[f] * mass + best(answers, tried | {f}) for f in self.own_fixes if f not in tried]
            ways += [
                self.asking([key]) * mass + sum(best(answers | {(key, value)}, tried) for value in (YES, NO))
                for key in left
            ]
            return min([self.giving_up * mass, *ways])

        return best(frozenset(), frozenset())


def small_kb(seed, faults=5, signs=4):
    rng = random.Random(seed)
    hypotheses = {
        f"Fault {h}": {
            "prior": rng.uniform(1, 10),
            "fix": f"Fix {h}",
            "effort": round(rng.lognormvariate(2, 1), 1) + 0.5,
            "evidence": {f"q{q}": rng.choice([0.02, 0.1, 0.5, 0.9, 0.98]) for q in range(signs)},
        }
        for h in range(faults)
    }
    questions = {f"q{q}": {"text": f"Sign {q}?", "cost": rng.choice([1, 1, 3, 10])} for q in range(signs)}
    settings = {"model": "exclusive", "something_else": 0, "causes": 1}
    return resolve(KBFile(title="Small", questions=questions, hypotheses=hypotheses, **settings))


def excess(seed):
    world = World(Engine(small_kb(seed)))
    return world.following(world.engine.start, world.priors) / world.optimum() - 1


def beside_simpler_orders(name, kb):
    """Nothing is tried after a red flag, so those who raise one, or notice nothing, are left out."""
    world = World(Engine(kb))
    unfixed = {key: h.model_copy(update={"fix": ""}) for key, h in kb.hypotheses.items()}
    asker = Engine(kb.model_copy(update={"vocabulary": kb.vocabulary.model_copy(update={"hypotheses": unfixed})}))

    def efforts(case):
        (step, ours), (asked, asking) = world.interview(world.engine, case), world.interview(asker, case)
        # A manual's reader looks up the first thing that they notice, which takes no effort here.
        noticed = next((key for key, value in case.answers.items() if value != NO), None)
        listed = [
            h for h, links in kb.knowledge.links.items() if _points_to(links.get(noticed), case.answers.get(noticed))
        ]
        likely = [asker.hypotheses[h] for h in asked.ranking.order() if asked.ranking.probabilities[h] >= CONTENDER]
        trying, found = world.in_order(likely, case)
        ways = (ours, step.is_fixed), world.in_order(listed, case), (asking + trying, found)
        return [] if step.red_flags or not noticed else [ways]

    cases = simulated(as_written(as_file(kb)), sized(1000, 8))
    means = np.mean([ways for case in cases for ways in efforts(case)], axis=0)
    for way, (spent, fixed) in zip(("Likelier", "the manual's order", "likelihood alone"), means, strict=True):
        yield name, way, spent, 100 * fixed, spent + (1 - fixed) * world.giving_up


def _points_to(link, value):
    return link is not None and (value in link if isinstance(link, dict) else link[0] > 0.3)


def espresso(folder):
    """The public manual has no efforts, so each fix that a user can try gets a seeded one, from 1 to 30 minutes."""
    file, rng = read_file(folder / "faults" / "espresso.csv", {}).kb, random.Random(0)
    efforts = {h.fix: rng.choice([1, 2, 5, 10, 30]) for h in file.hypotheses.values() if not h.professional}
    timed = {key: h.model_copy(update={"effort": efforts.get(h.fix)}) for key, h in file.hypotheses.items()}
    return resolve(file.model_copy(update={"hypotheses": timed}))


def main(folder=DATA):
    excesses = 100 * np.array([excess(seed) for seed in range(sized(40, 2))])
    show(("Small KBs", "mean % over the optimum", "worst"), [(str(len(excesses)), excesses.mean(), excesses.max())])
    kbs = ("car", example("car")), ("espresso", espresso(public_files(folder)))
    header = "KB", "Order", "minutes spent", "% fixed", "minutes, with giving up"
    show(header, (row for pair in kbs for row in beside_simpler_orders(*pair)))


if __name__ == "__main__":
    main(*sys.argv[1:])
