"""A link-only KB opens for those who came by its present link, and for nobody else."""

import re

from bot.simulator.person import Person
from tests.bot.visitor import OPERATOR, Visitor
from tests.samples import example

REFUSED = "no longer offered"
KB = b"title: Pump\nquestions: {a: 'Loud?'}\nhypotheses: {Worn: {evidence: {a: 0.9}}, Fine: {evidence: {a: 0.1}}}"


def secret_in(text):
    return re.search(r"start=(\S+)", text)[1]


async def manages(stage, *labels):
    operator = Visitor(stage, OPERATOR)
    await operator.says("/manage")
    return await operator.taps("(kb0)", *labels)


async def finishes(stage, payload, id):
    user = Visitor(stage, id)
    await user.says(f"/start {payload}")
    await user.taps("It only clicks", "Finish")
    return user


async def test_someone_who_came_by_the_listing_is_refused_by_every_route(stage):
    user = Visitor(stage)
    await user.says("/start")
    listing = user.screen
    await finishes(stage, "kb0", user.id)
    secret = secret_in(await manages(stage, "Make link-only"))
    assert REFUSED in await user.taps("Start again")
    await user.says("/history")
    user.press(user.screen.buttons[0]["callback_data"])
    await user.reply()
    assert REFUSED in await user.taps("Start again")
    user.press(listing.buttons[0]["callback_data"], listing)
    assert REFUSED in await user.reply()
    assert "leads to no consultation" in await user.says("/start kb0")
    member = Person(stage.simulator, user.id, group=-5)
    member.send("/start kb0")
    await stage.settle()
    assert member.screen.buttons and secret not in str(member.screen)


async def test_someone_who_came_by_the_link_can_start_again_until_it_is_renewed(open_stage, database):
    stage = await open_stage(example("car", stop="all"), database=database)
    old = secret_in(await manages(stage, "Make link-only"))
    user = await finishes(stage, old, 5)
    for _time in range(2):
        assert "question 1" in await user.taps("Start again")
        await user.taps("It only clicks", "Finish")
    new = secret_in(await manages(stage, "Renew the link…", "Renew the link"))
    assert REFUSED in await user.taps("Start again")
    assert "leads to no consultation" in await user.says(f"/start {old}")
    assert "question 1" in await (await finishes(stage, new, 5)).taps("Start again")


async def test_the_link_lets_in_someone_who_is_midway_from_the_listing(stage):
    user = await Visitor(stage).begins()
    secret = secret_in(await manages(stage, "Make link-only"))
    assert "in the middle" in await user.says(f"/start {secret}")
    assert "question 1" in await user.taps("Start again")


async def test_a_double_tap_renews_the_link_once(stage):
    await manages(stage, "Make link-only", "Renew the link…")
    operator = Visitor(stage, OPERATOR)
    output, data = operator.find("Renew the link")
    secret = secret_in(await operator.taps("Renew the link"))
    operator.press(data, output)
    await operator.reply()
    assert "question 1" in await Visitor(stage).says(f"/start {secret}")


async def test_an_upload_can_be_link_only_from_the_start(stage, jobs):
    operator, user = Visitor(stage, OPERATOR), Visitor(stage)
    operator.upload("pump.yaml", KB)
    await operator.reply()
    secret = secret_in(await operator.taps("Publish link-only"))
    await user.says("/start")
    assert "Pump" not in str(user.screen)
    assert "leads to no consultation" in await user.says("/start pump")
    assert "Loud?" in await user.says(f"/start {secret}")
