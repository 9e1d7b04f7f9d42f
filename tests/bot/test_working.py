"""Show the working, in the chat."""

from bot.files.loading import load
from tests.bot.visitor import Visitor
from tests.engine.test_working import FILES
from tests.samples import example, written

SHOW = "Show the working"


def labels(user):
    return [button["text"] for button in user.screen.buttons]


async def begun(open_stage, kb):
    user = Visitor(await open_stage(kb))
    await user.says("/start kb0")
    return user


async def test_a_teacher_follows_the_tin_example_and_goes_on_answering(open_stage):
    user = await begun(open_stage, example("tin"))
    assert SHOW not in labels(user)
    text = await user.taps("+5", SHOW)
    assert "Step 1: Geochemical signs — +5" in text
    assert "Hidden tin ore: P(H|E) = 0.8 × 0.333333 / (0.8 × 0.333333 + 1 × 0.333333 + 0.2 × 0.333333) = 0.4\n" in text
    assert "|0.4 − 0.2| + |0.5 − 0| + |0.1 − 0.8| = 1.4" in await user.taps("‹ Step before")
    assert labels(user) == ["Step after ›", "Back"]
    assert "question 2" in await user.taps("Back")
    assert "Λ = 0.8 × 0.6 × 0.7 = 0.336" in await user.taps("+5", "+5", SHOW)
    assert "Most likely: Exposed" in await user.taps("Back")


async def test_rules_show_their_matching_degrees_weights_and_estimate(open_stage):
    user = await begun(open_stage, load(FILES / "shelf-life.yaml", {"scale": "eleven"}))
    await user.says("10")
    text = await user.taps(SHOW)
    assert all(line in text for line in ("#1: S = 0.75", "#2: w = 1 × 0.25 / 1 = 0.25", "y = 2 × 0.1 + 10 × 0.9 = 9.2"))


async def test_a_rule_is_given_in_words_and_its_text_stays_text(open_stage, tmp_path):
    rules = "rules: [{if: {a: yes}, then: X}, {if: {a: no}, then: Y}]"
    (tmp_path / "kb.yaml").write_text(
        f"title: T\nquestions: {{a: <b>A</b> & B}}\nhypotheses: {{X: {{}}, Y: {{}}}}\n{rules}"
    )
    user = await begun(open_stage, load(tmp_path / "kb.yaml", {"scale": "eleven"}))
    assert "#1: IF <b>A</b> & B — Yes THEN X (1); θ = 1" in await user.taps("+5", SHOW)


async def test_other_scales_have_no_such_button_and_a_made_up_one_is_refused(open_stage):
    user = await begun(open_stage, example("flu"))
    await user.taps("Yes")
    assert SHOW not in labels(user)
    before, c = user.screen.text, await user.consultation()
    user.press(f"working:{c.id}:{c.revision}:0:0")
    await user.reply()
    assert user.screen.text == before


async def test_a_large_kb_with_long_names_is_paged_with_the_leaders_first(open_stage):
    links = [{f"q{q}": (0.1 + (h * q + h) % 80 / 100, 0.3) for q in range(30)} for h in range(60)]
    hypotheses = {f"<{h}> {'🦠' * 90}": (0.01, evidence) for h, evidence in enumerate(links)}
    user = await begun(open_stage, written(hypotheses, model="exclusive", scale="eleven"))
    await user.taps("+3")
    leader = user.screen.text.split("%  ")[1].split()[0]
    pages = [await user.taps(SHOW)]
    while onward := [label for label in labels(user) if label[0].isdigit()]:
        pages.append(await user.taps(*onward))
    assert len(pages) > 3
    assert pages[0].split(": P(H|E) =")[0].splitlines()[-1].startswith(leader)
    assert "…and 40 more" in "".join(pages) and "…and 9 more" in pages[-1]
