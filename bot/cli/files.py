"""The commands that work on a file alone."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.common import File, Json, Set, about, as_options, fail, pairs, progress_bar

if TYPE_CHECKING:
    from engine.moves import Answer
    from kb.knowledge import KnowledgeBase

app = typer.Typer()


def loaded(file: Path, settings: list[str] | None) -> "KnowledgeBase":
    from bot.files.loading import load

    with about(file), progress_bar("Reading") as progress:
        return load(file, pairs(settings), progress)


@app.command()
def check(file: File, settings: Set = None, as_json: Json = False) -> None:
    """Read a knowledge base, lint it and try it out."""
    from bot.files.loading import file_bytes
    from bot.files.report import Report, as_text, examine
    from kb.problems import KBError

    try:
        with progress_bar("Checking") as progress:
            report = examine(file_bytes(file), file.name, pairs(settings), progress)
    except KBError as error:
        report = Report.of_refusal(error)
    others = [as_options(option.label, option.settings) for option in report.alternatives]
    if as_json:
        keys = ("questions", "hypotheses", "errors", "warnings", "understood", "dry_run", "settings")
        _print_json({key: getattr(report, key) for key in keys} | {"alternatives": others})
        if report.errors:
            fail(f"{file}: {report.errors[0]}")
        return
    if report.body:
        print(as_text(report.sections()))
    ways = as_text([("Other ways to read it", others)]) if others else ""
    if report.errors:
        fail("\n".join([*(f"{file}: {error}" for error in report.errors), ways]).strip())
    print(f"\n{ways}" if ways else "", end="\n" * bool(ways))


@app.command()
def ask(
    file: File,
    answers: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID=ANSWER]...", help="yes, no, unknown, -5 to 5, a choice or a number."),
    ] = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Take one step: rank the hypotheses after some answers, and choose the next question."""
    from engine.interview import Engine
    from engine.moves import answers_in

    kb = loaded(file, settings)
    engine = Engine(kb)
    given = _answers(kb, answers or [])
    if locked := engine.gates.retired(answers_in(given)):
        fail(f"{min(locked)}: the other answers don't meet this question's ask_if.")
    step = engine.replay(given)
    ranking, following = step.ranking, step.next and step.next.question
    ranked = [(engine.hypotheses[h], float(ranking.probabilities[h])) for h in ranking.order()]
    prices = {key: float(step.prices[q]) for q, key in enumerate(engine.questions) if step.askable[q]}
    if as_json:
        report = {
            "ranking": [{"hypothesis": name, "probability": p} for name, p in ranked],
            "prices": prices,
            "next": following,
            "verdict": step.verdict.name.lower(),
            "unassigned": ranking.unassigned,
            "red_flags": step.red_flags,
        }
        estimate = ranking.estimate
        numeric = {"estimate": estimate and estimate.value, "interval": estimate and estimate[1:]}
        return _print_json(report | (numeric if kb.vocabulary.estimate else {}))
    rows = [f"! {flag}" for flag in step.red_flags] + [f"{p:.6f}  {name}" for name, p in ranked[:10]]
    rows += [f"{ranking.unassigned:.6f}  (unassigned)"] if ranking.unassigned > 1e-9 else []
    rows += ["Estimate: {:.4g} (from {:.4g} to {:.4g})".format(*ranking.estimate)] if ranking.estimate else []
    rows += [] if ranking.probabilities.any() else ["Nothing fits these answers."]
    rows += ["", "Prices:"] if prices else []
    rows += [f"{prices[key]:.4f}  {key}" for key in sorted(prices, key=lambda key: -prices[key])[:10]]
    rows += ["", f"Next: {following} ({kb.questions[following].text})" if following else "The consultation ends here."]
    return print("\n".join(rows))


def _answers(kb: "KnowledgeBase", items: list[str]) -> list["Answer"]:
    from engine.moves import Answer
    from kb.consistency import no_question

    answers: dict[str, Answer] = {}
    for item in items:
        # An id may hold "=", and so may a choice.
        splits = [(item[:at], item[at + 1 :]) for at, character in enumerate(item) if character == "="]
        if not splits:
            fail(f"{item}: write an answer as ID=ANSWER.")
        key, text = next((split for split in splits if split[0] in kb.questions), splits[0])
        if key not in kb.questions:
            fail(f"{item}: {no_question(kb, key)}")
        if key in answers:
            fail(f"{item}: this question is answered twice.")
        try:
            answers[key] = Answer(key, kb.questions[key].read(text))
        except ValueError as error:
            fail(f"{item}: {error}")
    return list(answers.values())


@app.command()
def evaluate(
    file: File,
    cases: Annotated[
        Path | None, typer.Option(metavar="TABLE", help="Cases to try it on, with their outcomes.")
    ] = None,
    folds: Annotated[int | None, typer.Option(min=2, max=1000, help="Folds for a table of cases (5).")] = None,
    wrong: Annotated[float, typer.Option(min=0, max=1, help="The chance of a wrong answer.")] = 0,
    unknown: Annotated[float, typer.Option(min=0, max=1, help="The chance of “don't know”.")] = 0,
    users: Annotated[int, typer.Option(min=1, help="How many users to simulate, if there are no cases.")] = 1500,
    evenly: Annotated[bool, typer.Option("--evenly", help="Draw their hypotheses evenly, not by prior.")] = False,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Measure accuracy and questions asked: on given cases, on held-out folds, or on simulated users."""
    from dataclasses import asdict

    from bot.files.loading import file_bytes, read_file, ready
    from engine.evaluation import Evaluation, Noise, recorded, simulated, trials
    from engine.interview import Engine
    from kb.knowledge import Dataset
    from kb.resolving import as_file, resolve

    if wrong + unknown > 1 or (cases and folds):
        fail("Use --cases or --folds, not both." if cases and folds else "--wrong and --unknown add up to more than 1.")
    noise = Noise(wrong, unknown)
    with about(file), progress_bar("Evaluating") as progress:
        kb = resolve(read_file(file, pairs(settings)).kb)
        if evenly and (cases or isinstance(kb, Dataset)):
            fail("--evenly is for simulated users, and here there are real cases.")
        if cases:
            from kb.tables import cases_for

            engine = Engine(ready(kb, progress))
            with about(cases):
                rows = cases_for(as_file(engine.kb), file_bytes(cases), cases.name).rows
            run, source = Evaluation.of(trials(engine, recorded(kb.vocabulary, rows), noise, seed)), "cases"
        elif isinstance(kb, Dataset):
            from engine.learning import held_out

            results = held_out(kb, folds or 5, noise, progress) or fail(f"{file}: every case has the same answers.")
            run, source = Evaluation.of(results), "held-out cases"
        elif folds:
            fail(f"{file}: --folds needs a table of cases, and this is a written knowledge base.")
        else:
            engine = Engine(kb)
            results = []
            for trial in trials(engine, simulated(engine, users, evenly, seed), noise, seed):
                results.append(trial)
                progress(len(results) / users)
            run = Evaluation.of(results)
            source = f"simulated users, drawn {'evenly' if evenly else 'by prior'}"
    if as_json:
        return _print_json({key: value for key, value in asdict(run).items() if value is not None})
    if run.accuracy is None:
        return print(f"{run.count} {source}: mean absolute error {run.mae:.6g}, {run.questions:.1f} questions")
    return print(
        f"{run.count} {source}: accuracy {run.accuracy:.1%}, {run.questions:.1f} questions, "
        f"confidence {run.confidence:.1%}, no winner named in {run.undecided:.1%}"
    )


@app.command()
def convert(
    file: Annotated[Path, typer.Argument(metavar="IN")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="Ends in .yaml, .json or .xlsx.")],
    settings: Set = None,
) -> None:
    """Write a knowledge base in another format."""
    from kb.resolving import as_file
    from kb.writing import write

    if out.exists() and file.exists() and out.samefile(file):
        fail(f"{out}: that is the file being read. Choose another name.")
    kb = loaded(file, settings)
    with about(out):
        data = write(as_file(kb), out.suffix.lower().removeprefix("."))
    try:
        out.write_bytes(data)
    except OSError as error:
        fail(f"{out}: {error.strerror}.")


@app.command()
def schema() -> None:
    """Print the JSON Schema of the native format, for completion in editors."""
    from kb.json_schema import json_schema

    print(json.dumps(json_schema(), indent=2))


def _print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value))
