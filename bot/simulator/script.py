"""Scripted conversations: short YAML files that read like the chat. docs/scripted-tests.md gives the steps."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from bot.consult import wording
from bot.files.loading import file_bytes, load
from bot.files.publishing import EXAMPLES, FIRST_EXAMPLE
from bot.simulator.person import Person
from bot.simulator.stage import Stage, staged
from bot.simulator.telegram import Output
from bot.store import users
from engine.moves import Sign
from kb.fields import Frozen, Several
from kb.language import speaking
from kb.plain_yaml import Document
from kb.problems import KBError, Problem, did_you_mean, quote
from kb.text import decode

STEP_SECONDS = 330  # a little over the time that an upload may take


class Script(Frozen):
    kb: Several[str] = ()
    set: dict[str, str] = Field({})
    operators: Several[str] = ()
    chat: list[str | dict[str, str | list[str]]] = Field(min_length=1)


@dataclass
class Failure(Exception):
    problem: Problem
    transcript: list[str]

    def __str__(self) -> str:
        return "\n".join([*self.transcript, "", str(self.problem)]).strip()


async def play(path: Path, **settings: Any) -> list[str]:
    """Play a script and return its transcript. Raise Failure if the bot strays from it, or KBError if it is faulty."""
    document = Document(decode(file_bytes(path)))
    try:
        script = Script.model_validate(document.data)
    except ValidationError as error:
        first = error.errors()[0]
        message = f"{first['msg']}. A script has the keys kb, set, operators and chat, the last a list of steps."
        raise KBError(Problem(document.place(first["loc"]), message)) from None
    ids: defaultdict[str, int] = defaultdict(count(700_001).__next__)
    kbs = []
    for name in script.kb or (_examples() if script.set else ()):
        try:
            kbs.append((name, load(path.parent / name, script.set)))
        except KBError as error:
            raise KBError(*(Problem(name, str(problem)) for problem in error.problems)) from None
    async with staged(kbs, [ids[name] for name in script.operators], **settings) as stage:
        player = _Player(stage, path.parent, ids)
        for index, step in enumerate(script.chat):
            for verb, argument in ({step: ""} if isinstance(step, str) else step).items():
                try:
                    await player.take(verb, argument)
                except LookupError as error:
                    place = document.place(("chat", index, verb))
                    raise Failure(Problem(place, error.args[0]), player.transcript) from None
        return player.transcript


def _examples() -> list[str]:
    """List the bundled examples' files, in the order of the catalogue."""
    return sorted(map(str, EXAMPLES.glob("*.yaml")), key=lambda name: (Path(name).stem != FIRST_EXAMPLE, name))


class _Player:
    """Each `_step_` method is a step, and raises LookupError where the chat isn't as the script says."""

    def __init__(self, stage: Stage, folder: Path, ids: defaultdict[str, int]) -> None:
        self.transcript: list[str] = []
        self._stage, self._folder, self._ids = stage, folder, ids
        self._people: dict[str, Person] = {}
        self._replies: dict[str, list[Output]] = defaultdict(list)  # to each one's last action
        self._kept: tuple[Output, str] | None = None
        self._name = "user"

    @property
    def _person(self) -> Person:
        return self._people.setdefault(self._name, Person(self._stage.simulator, self._ids[self._name]))

    async def take(self, verb: str, argument: str | list[str]) -> None:
        steps = {name.removeprefix("_step_") for name in dir(self) if name.startswith("_step_")}
        if verb not in steps:
            raise LookupError(f"{quote(verb)} is not a step.{did_you_mean(verb, steps)}")
        texts = [argument] if isinstance(argument, str) else argument
        for taken in [texts] if verb in ("tick", "reply", "buttons") else texts:
            await getattr(self, f"_step_{verb}")(taken)

    async def _step_user(self, name: str) -> None:
        """Switch user. What has reached them meanwhile takes the place of the replies to their last action."""
        self._name = name
        if self._person.chat.unread:
            await self._await_replies("(looks at the chat)")

    async def _step_language(self, tag: str) -> None:
        self._person.language = tag

    async def _step_send(self, text: str) -> None:
        self._person.send(text)
        await self._await_replies(text)

    async def _step_send_in_group(self, text: str) -> None:
        self._person.group = -100
        await self._step_send(text)
        self._person.group = 0

    async def _step_reply(self, texts: list[str]) -> None:
        if len(texts) != 2:
            raise LookupError("a reply takes two texts: part of the message that it answers, and what is typed")
        self._person.reply_to(*texts)
        await self._await_replies(f"(in reply to “{texts[0]}”) {texts[1]}")

    async def _step_photo(self, name: str) -> None:
        self._person.send_photo(name)
        await self._await_replies(f"📎 {name}")

    async def _step_block(self, nothing: str) -> None:
        self._person.chat.blocked = True
        self.transcript.append(f"({self._name} blocks the bot)")

    async def _step_unblock(self, nothing: str) -> None:
        self._person.chat.blocked = False
        self.transcript.append(f"({self._name} unblocks the bot)")

    async def _step_tap(self, label: str) -> None:
        await self._unfold_for(label)
        self._person.tap(label)
        await self._await_replies(f"[{label}]")

    async def _step_tick(self, labels: list[str]) -> None:
        """Tick those of the signs that are shown, and tap Done or None of these."""
        if not (signs := self._person.signs):
            raise LookupError("there are no signs to tick")
        if absent := [label for label in labels if not any(label in sign for sign in signs)]:
            await self._insist_on_signs(absent)
        for label in filter(None, labels):
            signs = self._person.signs
            held = [label] if label in signs else [sign for sign in signs if label in sign]
            if held and not signs[held[0]]:
                await self._step_tap(held[0])
        closing = ("ticked:", "show:") if signs == self._person.signs and not any(signs.values()) else ("ticked:",)
        buttons = self._person.screen.buttons
        if done := next(
            (b for start in closing for b in buttons if b.get("callback_data", "").startswith(start)), None
        ):
            await self._step_tap(done["text"])

    async def _insist_on_signs(self, labels: list[str]) -> None:
        """Refuse a label that no screen of this KB could show, as it is probably misspelt."""
        services = self._stage.app.services
        user = await users.get(services.db, self._person.id)
        if not user.consultation:
            return
        with speaking(user.language or self._person.language):
            step = await services.library.step(user.consultation.version, ())
        signs = (Sign(key, c) for key, question in step.engine.kb.questions.items() for c in ("", *question.choices))
        known = [wording.sign(step, sign) for sign in signs]
        for label in labels:
            if not any(label in sign for sign in known):
                raise LookupError(f"this KB has no sign {quote(label)}.{did_you_mean(label, known)}")

    async def _step_keep(self, label: str) -> None:
        await self._unfold_for(label)
        self._kept = self._person.find(label)

    async def _step_tap_kept(self, nothing: str) -> None:
        if not self._kept:
            raise LookupError("no button has been kept")
        output, data = self._kept
        self._person.press(data, output if output.message in self._person.chat.messages else None)
        await self._await_replies("[the kept button]")

    async def _step_press(self, data: str) -> None:
        self._person.press(data)
        await self._await_replies(f"[data {data}]")

    async def _step_upload(self, name: str) -> None:
        received = [output.file for output in self._person.chat.messages.values() if output.file_name == name]
        if not received and not (self._folder / name).is_file():
            raise LookupError(f"there is no file {quote(name)} beside the script or in the chat")
        self._person.upload(Path(name).name, received[-1] if received else (self._folder / name).read_bytes())
        await self._await_replies(f"📎 {name}")

    async def _step_restart(self, nothing: str) -> None:
        await self._stage.restart()
        self.transcript.append("(the bot restarts)")

    async def _step_expect(self, text: str) -> None:
        if " ".join(text.split()) not in self._seen():
            raise LookupError(f"expected “{text}” in the last reply")

    async def _step_expect_not(self, text: str) -> None:
        if " ".join(text.split()) in self._seen():
            raise LookupError(f"expected no “{text}” in the last reply")

    async def _step_buttons(self, labels: list[str]) -> None:
        shown = [button["text"] for button in self._person.screen.buttons]
        if shown != labels:
            raise LookupError(f"expected just the buttons {_as_row(labels)}, but the screen has {_as_row(shown)}")

    async def _unfold_for(self, label: str) -> None:
        """Look behind More for a button that isn't on the screen, as a person would."""
        if more := self._person.more_for(label):
            await self._step_tap(more)

    def _seen(self) -> str:
        return " ".join(" ".join(map(_as_text, self._replies[self._name])).split())

    async def _await_replies(self, action: str) -> None:
        self.transcript.append(f"{self._name}> {action}")
        await asyncio.wait_for(self._stage.settle(), STEP_SECONDS)
        # Only a message's last state counts. No output at all means that the screen stands as it was.
        replies = list({output.message: output for output in self._person.read()}.values())
        self._replies[self._name] = replies or [self._person.screen]
        self.transcript += ["    " + row for output in replies for row in _as_text(output).splitlines()]
        if mistakes := self._stage.simulator.mistakes:
            raise LookupError(f"Telegram would refuse a request: {mistakes[0]}")


def _as_text(output: Output) -> str:
    attached = [f"📎 {name}" for name in (output.file_name, output.picture, output.photo) if name]
    keyboard = (_as_row(button["text"] for button in row) for row in output.keyboard)
    return "\n".join([*attached, output.text, *keyboard])


def _as_row(labels: Iterable[str]) -> str:
    return " ".join(f"[{label}]" for label in labels)
