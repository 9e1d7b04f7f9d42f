"""The screens that describe one taxon, or set two side by side."""

from collections.abc import Iterator

from bot.chat.screen import Page, Photo, Screen, bold, clip, italic, lines, pack, screen
from bot.consult import illustrating, wording
from bot.consult.buttons import tap
from bot.field.lists import NOBODY, way_back
from engine import comparing
from engine.comparing import Difference, Trait
from engine.consultation import Consultation
from engine.interview import Step
from kb.language import _
from kb.lint import SHOWN_NOTE_LENGTH
from kb.questions import Between, Question

TRAITS_A_PAGE = 8
DIFFERENCES_A_PAGE = 3
TRAIT_LENGTH = 150
SELDOM = 0.3  # of the chance of a taxon's usual answer


def card(c: Consultation, step: Step, h: int, number: int) -> Screen:
    """Describe a taxon, beginning with the characters that contradict the user's answers."""
    kb, key = step.engine.kb, step.engine.hypotheses[h]
    taxon, misfits = kb.hypotheses[key], comparing.misfits(kb, key, step.answers)
    page = Page(
        sorted(comparing.traits(kb, key).items(), key=lambda pair: pair[0] not in misfits), number, TRAITS_A_PAGE
    )
    described = (
        f"{'❗' if name in misfits else '•'} {clip(kb.questions[name].label, 80)}: {_worded(kb.questions[name], trait)}"
        for name, trait in page.items
    )
    shown = screen(
        wording.heading(step),
        lines(bold(wording.name(step, h)), illustrating.facts(taxon), clip(taxon.advice, SHOWN_NOTE_LENGTH)),
        lines(*described),
        italic(_("❗ marks what doesn't fit your answers.") if misfits else ""),
        buttons=[
            page.turners("taxon", c.id, c.revision, h),
            [tap(c, _("Compare with another"), "names", h, 0)] if len(kb.hypotheses) > 1 else [],
            way_back(c),
        ],
        expects=pack("name", c.id, c.revision, NOBODY),
    )
    return illustrating.illustrated(shown, illustrating.of_hypothesis(taxon))


def comparison(c: Consultation, step: Step, first: int, second: int, number: int) -> Screen:
    engine, kb = step.engine, step.engine.kb
    keys = [engine.hypotheses[h] for h in (first, second)]
    names = [wording.name(step, h, 60) for h in (first, second)]
    page = Page(comparing.differences(kb, *keys), number, DIFFERENCES_A_PAGE)

    def described(each: Difference) -> str:
        question = kb.questions[each.question]
        sides = (
            f"{name}: {_worded(question, t, 300)}" for name, t in zip(names, (each.first, each.second), strict=True)
        )
        return lines(bold(clip(question.label, 150)), *sides, italic(_("They overlap here.") if each.overlap else ""))

    places = (engine.question_index[each.question] for each in page.items)
    open_ones = [q for q in places if step.askable[q] or engine.questions[q] in step.answers]
    shown = screen(
        wording.heading(step),
        bold(_("{first} or {second}?").format(first=names[0], second=names[1])),
        *(map(described, page.items) if page.items else [_("No character of this key parts these two.")]),
        italic(_("Tap a character to answer it.") if open_ones else ""),
        buttons=[
            *([tap(c, kb.questions[engine.questions[q]].label, "pick", q)] for q in open_ones),
            page.turners("compare", c.id, c.revision, first, second),
            way_back(c),
        ],
    )
    photos = [
        p
        for key, name in zip(keys, names, strict=True)
        for p in illustrating.of_hypothesis(kb.hypotheses[key], name, 2)
    ]
    photos += (photo for each in page.items for photo in _photos(kb.questions[each.question], each))
    return illustrating.illustrated(shown, photos)


def _photos(question: Question, difference: Difference) -> Iterator[Photo]:
    """Give a picture of each taxon's usual state."""
    for trait in (difference.first, difference.second):
        if not isinstance(trait, Between) and trait:
            choice = str(max(trait, key=trait.__getitem__))
            label = f"{clip(question.label, 40)}: {question.label_of(choice)}"
            yield from illustrating.labelled(question.choice_pictures.get(choice, ())[:1], label)


def _worded(question: Question, trait: Trait, most: int = TRAIT_LENGTH) -> str:
    if isinstance(trait, Between):
        return wording.answer(question, trait.low if trait.low == trait.high else trait)
    usual = max(trait.values(), default=0)
    texts = (
        (_("{answer} (seldom)") if trait[answer] < SELDOM * usual else "{answer}").format(
            answer=question.label_of(answer) if isinstance(answer, str) else wording.answer(question, answer)
        )
        for answer in sorted(trait, key=lambda answer: -trait[answer])
    )
    return clip(_(" or ").join(texts), most)
