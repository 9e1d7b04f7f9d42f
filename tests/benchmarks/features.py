"""Every feature through its interface, on a small input and a large one: python -m tests.benchmarks.features"""

import asyncio
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.files.loading import load
from bot.simulator.stage import staged
from kb.writing import write
from tests.benchmarks.endurance import store_a_million
from tests.benchmarks.sizes import sized
from tests.bot.visitor import OPERATOR, Visitor
from tests.process import LIKELIER, stock
from tests.samples import case_table, generated, generated_file

SIZES = sized(
    {
        "Small": {"hypotheses": 100, "questions": 60, "cases": 500, "kbs": 5, "stored": 1_000},
        "Large": {"hypotheses": 10_000, "questions": 2_000, "cases": 50_000, "kbs": 500, "stored": 1_000_000},
    },
    {"Tiny": {"hypotheses": 10, "questions": 20, "cases": 60, "kbs": 4, "stored": 20}},
)
seconds = defaultdict(list)


def commands(folder):
    for command in (
        "--help",
        "check kb.yaml",
        "ask kb.yaml q1=yes",
        "evaluate kb.yaml --users 20",
        "convert kb.yaml out.xlsx",
        "publish kb.yaml",
        "demo kb.yaml",
        "ask cases.csv",
        "check cases.csv",
    ):
        began = time.perf_counter()
        environment = {"LIKELIER_DATABASE": "cli.db"}
        subprocess.run(
            [LIKELIER, *command.split()], cwd=folder, env=environment, input=b"", capture_output=True, check=True
        )
        seconds[f"`likelier {command}`"].append(time.perf_counter() - began)


async def timed(title, action):
    began = time.perf_counter()
    await action
    seconds[title].append(time.perf_counter() - began)


def labels(user):
    return [button["text"] for button in user.screen.buttons]


async def unfold(user):
    if "More" in labels(user):
        await user.taps("More")


async def consult(user, slug, model):
    """Time the median of a dozen answers, and then what explains the result."""
    await user.says(f"/start {slug}")
    waits = []
    while len(waits) < 12 and (await user.consultation()).prompt:
        began = time.perf_counter()
        place = len(user.signs) or len(waits) % 4 > 0  # after the signs comes Done
        if user.signs and len(waits) % 4 == 0:
            await user.taps(next(iter(user.signs)))
            began = time.perf_counter()
        user.press(user.screen.buttons[place]["callback_data"])
        await user.reply()
        waits.append(time.perf_counter() - began)
    seconds[f"An answer, {model}"].append(median(waits))
    await unfold(user)
    await user.taps("Back")
    await timed(f"Why ask?, {model}", user.taps("Why ask?"))
    await user.taps("Finish")
    await unfold(user)
    await timed(f"Chart, {model}", user.taps("Chart"))
    await timed(f"Why?, {model}", user.taps("Why?" if "Why?" in labels(user) else "See the closest"))


async def chat(folder, size):
    database = folder / "chat.db"
    models = {model: load(folder / "kb.yaml", {"model": model}) for model in ("independent", "exclusive")}
    models["rules"] = load(folder / "cases.csv", {"model": "rules", "stop": "all"})
    others = {f"other{n}": generated(2, 12, title=f"Other {n}") for n in range(size["kbs"] - len(models))}
    entries = await stock(database, counted=generated(200, 100, title="Counted"), **models, **others)
    store_a_million(database, entries[0], size["stored"])
    async with staged(operators=[OPERATOR], database=str(database)) as stage:
        user, operator = Visitor(stage, 1), Visitor(stage, OPERATOR)
        await user.says("/id")
        await timed("The catalogue", user.says("/start"))
        await timed("Typed words at the catalogue, the first time", user.says("sign number"))
        await timed("Opening a KB for the first time", user.says("/start independent"))
        await timed("Typed words", user.says("sign number"))
        for model in models:
            await consult(user, model, model)
        await timed("/history", user.says("/history"))
        await timed("/manage", operator.says("/manage"))
        await operator.taps("(counted)")
        await timed("Statistics", operator.taps("Statistics"))
        await timed("Export consultations", operator.taps("Export consultations"))
        await timed("/template", operator.says("/template"))
        for name in ("kb.yaml", "cases.csv"):
            operator.upload(name, (folder / name).read_bytes())
            await timed(f"Uploading {name}, to its report", operator.reply())
        await timed("Publish", operator.taps("Publish"))
        await user.says("/forget")
        await timed("/forget", user.taps("Delete everything"))


def main():
    for size in SIZES.values():
        with TemporaryDirectory() as name:
            folder, kb = Path(name), generated_file(size["hypotheses"], size["questions"], seed=5)
            (folder / "kb.yaml").write_bytes(write(kb, "yaml"))
            (folder / "cases.csv").write_text(case_table(size["cases"]))
            commands(folder)
            asyncio.run(chat(folder, size))
    print(SIZES, f"\n\n| Milliseconds | {' | '.join(SIZES)} |\n|---|{'---|' * len(SIZES)}")
    for title, times in seconds.items():
        print(f"| {title} |", *(f"{1000 * taken:,.0f} |" for taken in times))


if __name__ == "__main__":
    main()
