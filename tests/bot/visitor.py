"""A simulated person who waits for each reply."""

import asyncio

from bot.simulator.person import Person
from bot.store import users

OPERATOR = 900_000_001


class Visitor(Person):
    def __init__(self, stage, id=800_000_001, language="en"):
        super().__init__(stage.simulator, id, language)
        self.stage = stage

    async def reply(self):
        await asyncio.wait_for(self.stage.settle(), 120)
        return "\n".join(output.text for output in self.read())

    async def says(self, text):
        self.send(text)
        return await self.reply()

    async def taps(self, *labels):
        for label in labels:
            if more := self.more_for(label):
                await self.taps(more)
            self.tap(label)
            text = await self.reply()
        return text

    async def begins(self):
        """Reach the second question of the car example, a yes/no one."""
        await self.says("/start kb0")
        await self.taps("It only clicks")
        return self

    async def consultation(self):
        return (await users.get(self.stage.app.services.db, self.id)).consultation

    async def answers(self):
        return [move.value for move in (await self.consultation()).moves]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)
