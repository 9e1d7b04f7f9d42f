"""Offering a person: the button, and recognising a typed wish for one. `bot.handover` takes it from there.

A complaint may mention people too, as "the operator panel is dark" does. So a wish is either a word for a person with
nothing beside it but politeness, or such a word just after a verb of wanting, calling or talking.
"""

import re
from dataclasses import replace

from bot.chat.screen import Button, Screen, button, clip, screen
from bot.consult import wording
from bot.consult.buttons import to_screen
from engine.consultation import Consultation
from engine.interview import Step
from kb.language import _
from kb.text import fold

_PEOPLE = (
    "human(?: being)?|person|operator|agent|someone|somebody|representative|specialist|expert|technician|staff"
    "|support|customer service"
    "|(?:человек|оператор|специалист|менеджер|консультант|сотрудник|мастер)(?:а|у|ом)?|поддержк(?:а|у|ой)"
    "|humano|persona|operadora?|agente|alguien|asesora?|t[eé]cnico|soporte"
    "|pessoa|atendente|algu[eé]m|suporte|atendimento"
    "|manusia|orang|seseorang|petugas|admin|agen|teknisi|cs"
)
_VERBS = (
    "(?:talk|speak|chat)(?:ing)? (?:to|with)|want|need|ask|call|contact|get me|give me|connect me (?:to|with)"
    "|(?:transfer|put) me (?:through )?to"
    "|(?:по)?говорить со?|связаться со?|(?:соедини|свяжи)(?:те)?(?: меня)? со?|(?:позови|дай)(?:те)?|позвать"
    "|(?:переключи|переведи)(?:те)?(?: меня)? на|нуж(?:ен|на)|хочу"
    "|(?:hablar|p[aá]same|contactar|falar|conversar) co[nm]|quiero|necesito|quero|preciso d[eo]|chamar?"
    "|(?:bicara|berbicara|ngobrol|ngomong|chat) (?:dengan|sama)|(?:hubungkan|sambungkan)(?: saya)? (?:ke|dengan)"
    "|hubungi|panggil(?:kan)?|mau|ingin|butuh|minta"
)
_BEFORE = "(?:(?:an?|the|your|real|live|actual|human|жив(?:ой|ого|ым)|una?|uma?|el|o|seorang) )*"
_AFTER = "(?: (?:real|de verdad|de verdade|humano|asli))?"
_POLITE = "(?:please|pls|пожалуйста|por favor|tolong|dong)"
_WISH = re.compile(
    rf"^(?:{_POLITE} )?{_BEFORE}(?:{_PEOPLE}){_AFTER}(?: {_POLITE})?$"
    rf"|\b(?:{_VERBS}) {_BEFORE}(?:{_PEOPLE})\b"
    "|^(?:人工|真人|客服)(?:客服|服务)?$|(?:转|找|要|联系|接|[和跟与])(?:一?[个位])?(?:人工|真人|客服|工作人员)"
)


def is_wanted(text: str) -> bool:
    return bool(_WISH.search(" ".join(re.findall(r"\w+", fold(text)))))


def offer(c: Consultation, step: Step) -> Screen:
    return screen(
        wording.heading(step),
        _("Would you like to ask a person? You will see what I send before I send it."),
        buttons=[[_button(c), to_screen(c, _("Cancel"))]],
    )


def nobody(step: Step) -> str:
    """Say that no person can be asked here, and whom to turn to instead."""
    to = step.engine.kb.vocabulary.contact
    contact = [clip(to.label, wording.NAME_LENGTH), to.phone, clip(to.link, 300)] if to else []
    return "\n".join(filter(None, [_("I am a bot, and there is no person to ask in this chat."), *contact]))


def with_button(c: Consultation, shown: Screen) -> Screen:
    """End a screen's keyboard with the button, unless it is there already."""
    ask = _button(c)
    if not shown.buttons or any(ask in row for row in shown.buttons):
        return shown
    return replace(shown, buttons=[*shown.buttons, [ask]])


def _button(c: Consultation) -> Button:
    return button(_("Ask a person"), "person", c.id)
