"""Every feature through its interface, on a small input and a large one: python -m tests.benchmarks.features

The commands run beside the chat, so this needs two free cores.
"""

import asyncio
import gc
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.files.loading import load, ready
from bot.simulator.stage import staged
from engine.moves import Try
from kb.resolving import resolve
from kb.schema import KBFile
from kb.writing import write
from tests.benchmarks.endurance import store_a_million
from tests.benchmarks.sizes import sized
from tests.bot.visitor import OPERATOR, Visitor
from tests.process import LIKELIER, environment, stock
from tests.samples import case_table, generated, generated_file


class Size(NamedTuple):
    hypotheses: int
    questions: int
    cases: int
    kbs: int
    stored: int  # consultations


SIZES = sized(
    {"Small": Size(100, 60, 500, 8, 1_000), "Large": Size(10_000, 2_000, 50_000, 500, 1_000_000)},
    {"Tiny": Size(10, 20, 60, 8, 200)},
)
COMMANDS = (
    "--help",
    "check kb.yaml",
    "ask kb.yaml q1=yes",
    "ask kb.yaml q1=yes --explain",
    "evaluate kb.yaml --users 20",
    "convert kb.yaml out.xlsx",
    "improve kb.yaml outcomes.csv better.yaml",
    "publish kb.yaml",
    "demo kb.yaml",
    "invite",
    "backup copy.db",
    "ask cases.csv",
    "check cases.csv",
)
clock = time.perf_counter


def outcomes(file, count):
    """Tabulate confirmed cases of a KB's first causes, each with all of its signs."""
    causes = list(file.hypotheses.items())[:20]
    keys = sorted({key for _name, cause in causes for key in cause.evidence})
    rows = [[*("yes" if key in cause.evidence else "no" for key in keys), name] for name, cause in causes]
    return "\n".join(map(",".join, [[*keys, "outcome"], *rows * (count // len(rows))]))


def commands(folder):
    seconds, env = {}, environment(database="cli.db")
    for command in COMMANDS:
        began = clock()
        done = subprocess.run([LIKELIER, *command.split()], cwd=folder, env=env, input=b"", capture_output=True)
        assert not done.returncode, done
        seconds[f"`likelier {command}`"] = clock() - began
    return seconds


class Chat:
    """A user and an operator, and how long each feature kept them waiting."""

    def __init__(self, stage):
        self.user, self.operator, self.seconds = Visitor(stage, 1), Visitor(stage, OPERATOR), {}

    async def timed(self, title, action):
        began = clock()
        reply = await action
        self.seconds[title] = clock() - began
        assert "went wrong" not in reply, title

    async def tap(self, title, label, person=None):
        """Time the tap alone, and not the More that may come before it."""
        person = person or self.user
        if more := person.more_for(label):
            await person.taps(more)
        await self.timed(title, person.taps(label))

    async def manage(self, slug, *labels):
        await self.operator.says("/manage")
        await self.operator.taps(f"({slug})", *labels)

    async def begin(self):
        user = self.user
        await user.says("/id")
        await self.timed("The catalogue", user.says("/start"))
        await self.timed("Typed words at the catalogue, the first time", user.says("sign number"))
        await self.timed("Opening a KB for the first time", user.says("/start independent"))
        await self.tap("A tick", next(iter(user.signs)))
        await self.timed("Typed words, the first time", user.says("sign number"))

    async def consult(self, model):
        """Time the median of a dozen answers, and then what explains the result."""
        user, waits = self.user, []
        await user.says(f"/start {model}")
        await self.tap(f"Why ask?, {model}", "Why ask?")
        while len(waits) < 12 and (await user.consultation()).prompt:
            is_yes = len(waits) % 4 == 0
            if user.signs and is_yes:
                await user.taps(next(iter(user.signs)))
            place, began = len(user.signs) or int(not is_yes), clock()  # after the signs comes Done
            user.press(user.screen.buttons[place]["callback_data"])
            await user.reply()
            waits.append(clock() - began)
        self.seconds[f"An answer, {model}"] = median(waits)
        if (await user.consultation()).prompt:
            await user.taps("Finish")
        await self.tap(f"Chart, {model}", "Chart")
        if more := user.more_for("Why?"):
            await user.taps(more)
        labels = [button["text"] for button in user.screen.buttons]
        await self.tap(f"Why?, {model}", "See the closest" if "See the closest" in labels else "Why?")

    async def fix(self, keys):
        """Answer as someone with just these signs, until a fix is offered."""
        user = self.user
        await user.says("/start fixes")
        await user.says(", ".join(f"sign number {key[1:]}" for key in sorted(keys)[:3]))
        while (prompt := (await user.consultation()).prompt) and not isinstance(prompt, Try):
            if user.signs:
                ticked = [label for label, sign in zip(user.signs, prompt.signs, strict=True) if sign.question in keys]
                await user.taps(*ticked, "Done" if ticked else "None of these")
            else:
                await user.taps("Yes" if prompt.question in keys else "No")
        await self.tap("A fix that didn't help", "Didn't help")

    async def explore(self):
        await self.user.says("/start key")
        await self.tap("Explore", "Explore")
        await self.user.taps("Look up a name")
        await self.timed("Looking up a name, the first time", self.user.says("Cause 7"))

    async def translate(self):
        await self.user.says("/language")
        await self.tap("Changing language in a translated KB, the first time", "Español")
        await self.user.says("/language")
        await self.user.taps("English")
        await self.manage("independent", "Download", "A workbook to translate")
        await self.tap("A workbook to translate", "Español", self.operator)

    async def ask_a_person(self):
        await self.manage("independent", "Requests for a person", "Turn on")
        await self.user.says("/start independent")
        await self.tap("Ask a person", "Ask a person")
        await self.tap("Sending the request", "Send")
        await self.operator.taps("Reply")
        await self.timed("An operator's reply", self.operator.says("Try it again."))

    async def edit(self):
        operator = self.operator
        await self.manage("independent")
        await self.tap("Edit", "Edit", operator)
        await operator.taps("Results", "Cause 0", "Name")
        await self.timed("A rewording", operator.says("Renamed"))
        await operator.taps("Edit more", "Add a result")
        await operator.says("A new cause")
        await operator.taps("sign number")
        await self.tap("Adding a cause", "Done", operator)
        await self.tap("Publishing the edits", "Publish", operator)

    async def review(self):
        operator = self.operator
        await self.timed("/manage", operator.says("/manage"))
        await operator.taps("(counted)")
        await self.tap("Statistics", "Statistics", operator)
        await self.tap("Export consultations", "Export consultations", operator)
        await self.manage("counted")
        await self.tap("Improve from outcomes", "Improve from outcomes", operator)
        await operator.says("/manage")
        await operator.taps("Operators")
        await self.tap("Invite an operator", "Invite an operator", operator)

    async def upload(self, folder):
        await self.timed("/template", self.operator.says("/template"))
        for name in ("kb.yaml", "cases.csv"):
            self.operator.upload(name, (folder / name).read_bytes())
            await self.timed(f"Uploading {name}, to its report", self.operator.reply())
        await self.tap("Publish", "Publish", self.operator)

    async def leave(self):
        await self.timed("/history", self.user.says("/history"))
        await self.user.says("/forget")
        await self.tap("/forget", "Delete everything")


def variants(size):
    """Make KBs of one size that differ in their model or in what they offer, by slug."""
    plain = generated_file(size.hypotheses, size.questions, seed=5).model_dump(exclude_unset=True)

    def each(part, fields):
        return {part: {key: thing | fields(key) for key, thing in plain[part].items()}}

    changes = {
        "independent": {"model": "independent"},
        "exclusive": {"model": "exclusive"},
        "fixes": each("hypotheses", lambda key: {"fix": f"Mend {key}.", "effort": 0.1}),
        "key": {"causes": 1, "language": "en"}
        | each("questions", lambda key: {"translations": {"es": {"text": f"¿Hay {key}?"}}}),
    }
    return {
        slug: ready(resolve(KBFile.model_validate(plain | change | {"title": slug.capitalize()})))
        for slug, change in changes.items()
    }


async def chat(folder, size):
    database = folder / "chat.db"
    kbs = {"counted": generated(200, 100, title="Counted")} | variants(size)
    kbs["rules"] = load(folder / "cases.csv", {"model": "rules", "stop": "all"})
    kbs |= {f"other{n}": generated(2, 12, title=f"Other {n}") for n in range(size.kbs - len(kbs))}
    store_a_million(database, (await stock(database, **kbs))[0], size.stored)
    signs = set(kbs["fixes"].knowledge.links["Cause 0"])
    del kbs
    async with staged(operators=[OPERATOR], database=str(database)) as stage:
        gc.freeze()  # as `likelier run` does
        gc.set_threshold(20_000)
        both = Chat(stage)
        await both.begin()
        for model in ("independent", "exclusive", "rules"):
            await both.consult(model)
        await both.fix(signs)
        for feature in (both.explore, both.translate, both.ask_a_person, both.edit, both.review):
            await feature()
        await both.upload(folder)
        await both.leave()
    return both.seconds


def main():
    with TemporaryDirectory() as root, ProcessPoolExecutor(1) as beside:
        folders, of_commands = {name: Path(root, name) for name in SIZES}, []
        for name, size in SIZES.items():
            folder, file = folders[name], generated_file(size.hypotheses, size.questions, seed=5)
            folder.mkdir()
            (folder / "kb.yaml").write_bytes(write(file, "yaml"))
            (folder / "cases.csv").write_text(case_table(size.cases))
            (folder / "outcomes.csv").write_text(outcomes(file, size.cases // 50 + 20))
            of_commands.append(beside.submit(commands, folder))
        of_chat = [asyncio.run(chat(folders[name], size)) for name, size in SIZES.items()]
        columns = [future.result() | seconds for future, seconds in zip(of_commands, of_chat, strict=True)]
    print(*(f"{name}: {size}" for name, size in SIZES.items()), sep="\n")
    print(f"\n| Milliseconds | {' | '.join(SIZES)} |\n|---|{'---|' * len(SIZES)}")
    for title in columns[0]:
        print(f"| {title} |", *(f"{1000 * seconds[title]:,.0f} |" for seconds in columns))


if __name__ == "__main__":
    main()
