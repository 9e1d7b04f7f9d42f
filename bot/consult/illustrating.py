"""Pictures and facts, for the screens of a consultation."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.chat.screen import Photo, Screen, share
from kb.fields import SENT_PHOTO
from kb.lint import SHOWN_LENGTH
from kb.pictures import Picture, gallery
from kb.questions import Question
from kb.vocabulary import Hypothesis

MOST_PHOTOS = 10  # unless more choices than this have one each
MOST_FACTS = 12


def illustrated(screen: Screen, photos: Sequence[Photo]) -> Screen:
    """Show photos above a screen. A lone address that needs no caption goes in the message, which is quicker."""
    if not photos:
        return screen
    if len(photos) == 1 and not (photos[0].label or photos[0].credit or photos[0].url.startswith(SENT_PHOTO)):
        return replace(screen, picture=photos[0].url)
    return replace(screen, album=tuple(photo._replace(url=photo.url.removeprefix(SENT_PHOTO)) for photo in photos))


def labelled(pictures: Iterable[Picture], label: str = "") -> list[Photo]:
    return [Photo(picture.url, label, picture.credit) for picture in pictures]


def of_question(question: Question, choices: Sequence[str]) -> list[Photo]:
    """Give each choice its first picture. The question's own, and then more of each choice's, take the room left."""
    if not (question.picture or question.pictures or question.choice_pictures):
        return []
    pictured = [
        labelled(question.choice_pictures[c], question.label_of(c)) for c in choices if question.choice_pictures.get(c)
    ]
    own = labelled(gallery(question.picture, question.pictures), question.label if pictured else "")
    own = own[: max(0, MOST_PHOTOS - len(pictured))]
    each = max(1, (MOST_PHOTOS - len(own)) // max(1, len(pictured)))
    return [*(photo for photos in pictured for photo in photos[:each]), *own]


def of_hypothesis(hypothesis: Hypothesis, label: str = "", most: int = MOST_PHOTOS) -> list[Photo]:
    return labelled(gallery(hypothesis.picture, hypothesis.pictures)[:most], label)


def facts(hypothesis: Hypothesis, besides: str = "") -> str:
    texts = [f"{name}: {text}" for name, text in hypothesis.facts.items() if text and text != besides]
    return "\n".join(share(texts[:MOST_FACTS], SHOWN_LENGTH))
