"""The cost of an engine step (update, prices, stop test), against pyAgrum: python -m tests.benchmarks.steps"""

import time
import tracemalloc
from itertools import islice, product
from statistics import fmean

import numpy as np
import pyagrum as gum

from engine.evaluation import simulated
from engine.interview import Engine
from engine.moves import Answer
from kb.questions import YES
from tests.benchmarks.sizes import sized
from tests.samples import generated

USERS = sized(5, 1)
SHAPES = sized([(1_000, 200), (10_000, 200), (10_000, 2_000)], [(100, 200)])


def timed_steps(engine, case, go_on=False):
    """Yield each step of one interview with its seconds. With `go_on`, the stop test is made but not heeded."""
    step = engine.start
    while prompt := (step.further if go_on else step.next):
        key = prompt.question
        began = time.perf_counter()
        step = step.then(Answer(key, case.answers[key]))
        step.next  # noqa: B018
        yield step, time.perf_counter() - began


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
    kb = generated(200, 328, model="exclusive")
    engine, net = Engine(kb), network(kb)
    gum.setNumberOfThreads(1)
    inference = gum.ShaferShenoyInference(net)  # the quickest of its exact methods on this network
    entropy = {key: -(p * np.log2(p)).sum(axis=1) for key in kb.questions for p in [net.cpt(key).toarray()]}
    ours, theirs, same = [], [], []
    for case in simulated(engine, USERS):
        for step, seconds in list(timed_steps(engine, case)):
            began = time.perf_counter()
            choice = choice_of_pyagrum(inference, entropy, step.answers)
            theirs.append(time.perf_counter() - began)
            ours.append(seconds)
            same.append(np.isclose(step.prices[engine.question_index[choice]], step.prices.max(), atol=1e-6))
    print(
        f"200 × 328: {fmean(ours) * 1000:.2f} ms a step, pyAgrum {fmean(theirs) * 1000:.1f} ms, "
        f"{fmean(theirs) / fmean(ours):.0f} times as fast; the same choice in {sum(same)} of {len(same)} steps\n"
    )


def step_times(engine):
    """Give the mean milliseconds of each of the first 105 steps."""
    runs = [
        [seconds for _, seconds in islice(timed_steps(engine, case, True), 105)] for case in simulated(engine, USERS)
    ]
    return 1000 * np.mean(runs, axis=0)


def growth():
    print("| KB | `stop` | Arrays, MB | Answers 1-10, ms | Answers 96-105, ms |\n|---|---|---|---|---|")
    for (hypotheses, questions), stop in product(SHAPES, ["all", "stable"]):
        kb = generated(hypotheses, questions, stop=stop)
        tracemalloc.start()
        engine = Engine(kb)
        size = tracemalloc.get_traced_memory()[0] / 2**20
        tracemalloc.stop()
        ms = step_times(engine)
        print(f"| {hypotheses:,} × {questions:,} | {stop} | {size:.0f} | {ms[:10].mean():.2f} | {ms[95:].mean():.2f} |")


if __name__ == "__main__":
    against_pyagrum()
    growth()
