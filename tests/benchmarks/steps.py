"""The cost of an engine step (update, prices, stop test), against pyAgrum: python -m tests.benchmarks.steps"""

import time
import tracemalloc
from itertools import product
from statistics import fmean

import numpy as np
import pyagrum as gum

from engine import explanation
from engine.evaluation import simulated
from engine.interview import Engine
from engine.users import NO_NOISE, User
from kb.questions import YES
from tests.benchmarks.people import show
from tests.benchmarks.sizes import sized
from tests.samples import generated

USERS = sized(5, 1)
SHAPES = sized([(1_000, 200), (10_000, 200), (10_000, 2_000)], [(100, 200)])


def timed_steps(engine, case):
    """Yield each step of one interview with its seconds of CPU."""
    user, step = User(engine, case, NO_NOISE, np.zeros((len(engine.questions), 2))), engine.start
    while step.next:
        moves = engine.amended(step.moves, user.reply(step.next)[0])
        began = time.process_time()
        step = step.leading_to(moves)
        step.next  # noqa: B018
        yield step, time.process_time() - began


def network(kb):
    """Build the forecast as a Bayesian network: one cause, with the roots of the priors, and a child per question."""
    net = gum.BayesNet()
    net.add(gum.LabelizedVariable("cause", "", len(kb.hypotheses)))
    roots = np.sqrt(list(kb.knowledge.priors.values()))
    net.cpt("cause").fillWith((roots / roots.sum()).tolist())
    for key in kb.questions:
        net.add(gum.LabelizedVariable(key, "", 2))
        net.addArc("cause", key)
        yes = np.array([links.get(key, (0.01,))[0] for links in kb.knowledge.links.values()])
        net.cpt(key)[:] = np.column_stack([1 - yes, yes])
    return net


def choice_of_pyagrum(inference, likelihood_entropy, answers):
    """One propagation gives every marginal, and I(cause; question) = H(question) − H(question | cause)."""
    inference.setEvidence({key: int(value == YES) for key, value in answers.items()})
    inference.makeInference()
    cause = inference.posterior("cause").toarray()
    gains = {key: inference.H(key) - cause @ h for key, h in likelihood_entropy.items() if key not in answers}
    return max(gains, key=gains.get)


def against_pyagrum():
    """pyAgrum does the plain model's work. A default step also weighs unknown causes, and chooses up to six signs."""
    kb = generated(200, 328, model="exclusive")
    net = network(kb)
    gum.setNumberOfThreads(1)
    inference = gum.ShaferShenoyInference(net)  # the quickest of its exact methods on this network
    entropy = {key: -(p * np.log2(p)).sum(axis=1) for key in kb.questions for p in [net.cpt(key).toarray()]}

    def race(name, engine):
        ours, theirs, same = [], [], []
        for case in simulated(engine, USERS):
            for step, seconds in list(timed_steps(engine, case)):
                began = time.process_time()
                choice = choice_of_pyagrum(inference, entropy, step.answers)
                theirs.append(time.process_time() - began)
                ours.append(seconds)
                same.append(np.isclose(step.prices[engine.question_index[choice]], step.prices.max(), atol=1e-6))
        agreement = "" if engine.policy.is_wary else f"{sum(same)} of {len(same)}"
        return name, f"{fmean(ours) * 1000:.2f}", fmean(theirs) * 1000, fmean(theirs) / fmean(ours), agreement

    header = "200 × 328", "ms a step", "pyAgrum, ms", "times as fast", "the same choice"
    show(header, [race("default", Engine(kb)), race("plain", Engine(kb.plain()))])


def milliseconds(function, argument):
    began = time.process_time()
    function(argument)
    return 1000 * (time.process_time() - began)


def reasons_for(step):
    return explanation.reasons(step, step.ranking.leader), explanation.turning_point(step, step.ranking.leader)


def growth():
    def figures(hypotheses, questions, is_plain):
        kb = generated(hypotheses, questions)
        tracemalloc.start()
        engine = Engine(kb.plain() if is_plain else kb)
        size = tracemalloc.get_traced_memory()[0] / 2**20
        tracemalloc.stop()
        interviews = [list(timed_steps(engine, case)) for case in simulated(engine, USERS)]
        a_step = 1000 * fmean(seconds for steps in interviews for _step, seconds in steps)
        why = fmean(milliseconds(reasons_for, steps[-1][0]) for steps in interviews)
        name, settings = f"{hypotheses:,} × {questions:,}", "plain" if is_plain else "default"
        return name, settings, size, milliseconds(Engine, engine.kb), a_step, why

    rows = (figures(*shape, is_plain) for shape, is_plain in product(SHAPES, [False, True]))
    show(("KB", "Settings", "arrays, MB", "ms to compile", "ms a step", "ms for Why?"), rows)


if __name__ == "__main__":
    against_pyagrum()
    growth()
