"""How well a KB does, in words: on held-out cases if it is learnt from cases, and else on simulated users."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean, median
from typing import NamedTuple

from bot.chat.numbers import rough
from engine.evaluation import Evaluation, simulated, stepper, trials, within
from engine.interview import Engine
from engine.progress import Progress
from engine.users import NO_NOISE, Noise
from engine.wary.model import Wary
from kb.knowledge import Cases, Dataset, Evidence, KnowledgeBase
from kb.language import _
from kb.problems import quote
from kb.text import to_number

SLIPS = Noise(wrong=0.1)
USERS = 500
# The budget is counted in work and not in seconds, so that a file gets the same report on any machine.
STEPS = 4_000
WARY_STEP = 4  # a step of the wary model costs about this many plain ones
CELLS = 1e8
HONEST = 0.05
FEWEST_USERS = 10  # a figure from fewer would mean nothing
FEWEST = 30  # held-out cases that can show a KB to be no better than guessing
EDGE = 0.05  # the share of a guess's errors that it must save


class DryRun(NamedTuple):
    lines: list[str]
    is_guesswork: bool = False


def describe(as_read: KnowledgeBase | Dataset, engine: Engine, progress: Progress) -> DryRun:
    if isinstance(as_read, Dataset):
        run = _held_out(as_read, engine.kb, progress)
    else:
        run = _on_simulated_users(engine, progress)
    return run._replace(lines=[*run.lines, *_allowances(engine)])


def _allowances(engine: Engine) -> Iterator[str]:
    """Say how the KB treats slips, causes that it lacks, and two causes at once."""
    model, kb = engine.model, engine.kb
    if isinstance(model, Wary) or kb.knowledge.answer_error:
        yield _("One wrong tap or missed sign won't rule the right result out.")
    else:
        yield _("Answers are taken as they are given, so one wrong tap can decide the result.")
    if isinstance(model, Wary) and kb.settings.something_else:
        message = _(
            "It expects {share:.0%} of users to have something that isn't listed, and says so when nothing fits."
        )
        yield message.format(share=kb.settings.something_else)
    elif model.rivals and not kb.vocabulary.estimate:
        yield _("It knows only the listed results, so a user with something else is given the nearest.")
    if isinstance(model, Wary) and model.two_causes:
        yield _("Where one result leaves a sign unexplained, it looks for a second.")


def _on_simulated_users(engine: Engine, progress: Progress) -> DryRun:
    steps = STEPS / WARY_STEP if engine.policy.is_wary else STEPS
    after, budget = stepper(engine), min(steps, CELLS / engine.model.size)

    def run(noise: Noise, evenly: bool = False) -> Evaluation:
        interviews = trials(engine, simulated(engine, USERS, evenly), noise, after=after)
        return Evaluation.of(within(budget, interviews, each_trial=1))

    clean, noisy = run(NO_NOISE), run(SLIPS)
    progress(0.7)
    if min(clean.count, noisy.count) < FEWEST_USERS:
        return DryRun([_("Its interviews are too long to try on enough simulated users here.")])
    source = _(
        "Tried on {count} simulated users who answer as the file expects. This tests the questions, not the facts."
    )
    lines = [source.format(count=clean.count), *_figures(clean, noisy)]
    if isinstance(engine.kb.knowledge, Evidence) and len(set(engine.kb.knowledge.priors.values())) > 1:
        even = run(NO_NOISE, evenly=True)
        lines.append(_("With rare results as common as the rest: {result}").format(result=_result(even)))
    return DryRun([*lines, *_confusions(clean)])


def _held_out(as_read: Dataset, learnt: KnowledgeBase, progress: Progress) -> DryRun:
    from engine.learning import cross_validate

    runs = cross_validate(as_read, noises=[NO_NOISE, SLIPS], most=USERS, progress=progress, learnt=learnt)
    if min(map(len, runs)) < FEWEST_USERS:
        return DryRun([_("There are too few different cases to try it on.")])
    clean, noisy = map(Evaluation.of, runs)
    lines = [_("Tried on {count} of your cases, each kept out of the learning.").format(count=clean.count)]
    if isinstance(learnt.knowledge, Cases) and len(learnt.knowledge.rows) < len(as_read.cases.rows):
        message = _("To stay quick, it keeps a sample of {kept} of your {count} cases. Keep your own file.")
        lines.insert(0, message.format(kept=len(learnt.knowledge.rows), count=len(as_read.cases.rows)))
    guessing, its_error = _against_guessing(as_read, clean)
    error = (clean.mae or 0) if clean.accuracy is None else 1 - clean.accuracy
    is_guesswork = clean.count >= FEWEST and error > (1 - EDGE) * its_error
    return DryRun([*lines, *_figures(clean, noisy), *guessing, *_confusions(clean)], is_guesswork)


def _figures(clean: Evaluation, noisy: Evaluation) -> list[str]:
    undecided = _("Even with careful answers, {share:.0%} of consultations end without a winner.")
    return [
        _("With careful answers: {result}").format(result=_result(clean)),
        _("With 10% of answers wrong: {result}").format(result=_result(noisy)),
        *([undecided.format(share=clean.undecided)] if clean.undecided >= 0.005 else []),
    ]


def _result(run: Evaluation) -> str:
    if run.accuracy is None:
        return _("off by {error} on average, after {screens:.1f} screens.").format(
            error=rough(run.mae or 0), screens=run.screens
        )
    return _("the right one leads in {accuracy:.0%}, after {screens:.1f} screens on average.").format(
        accuracy=run.accuracy, screens=run.screens
    )


def _against_guessing(data: Dataset, run: Evaluation) -> tuple[list[str], float]:
    """Say how a constant guess would do, and give its error."""
    outcomes = [row[-1] for row in data.cases.rows]
    if run.accuracy is None:
        numbers = [to_number(outcome) or 0 for outcome in outcomes]
        usual = median(numbers)
        message = _("Always guessing {value} would be off by {error}.")
        error = fmean(abs(number - usual) for number in numbers)
        return [message.format(value=rough(usual), error=rough(error))], error
    [(commonest, count)] = Counter(outcomes).most_common(1)
    if abs(run.confidence - run.accuracy) <= HONEST:
        honesty = _("It states {confidence:.0%} confidence on average, which is honest.")
    elif run.confidence > run.accuracy:
        honesty = _("It states {confidence:.0%} confidence on average, which is more than it earns.")
    elif not data.settings.is_plain and data.settings.something_else:
        honesty = _("It states {confidence:.0%} confidence on average, leaving room for results that it doesn't know.")
    else:
        honesty = _("It states {confidence:.0%} confidence on average, which is less than it earns.")
    guessing = _("Always guessing {name} would be right in {accuracy:.0%}.")
    return [
        honesty.format(confidence=run.confidence),
        guessing.format(name=quote(commonest), accuracy=count / len(outcomes)),
    ], 1 - count / len(outcomes)


def _confusions(run: Evaluation) -> list[str]:
    pair = _("{truth} taken for {result} ({count})")
    pairs = [pair.format(truth=quote(truth), result=quote(result), count=n) for truth, result, n in run.confused[:3]]
    return [_("Most confused: {pairs}.").format(pairs="; ".join(pairs))] if pairs else []
