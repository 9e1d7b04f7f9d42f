import pytest

from bot.files.loading import read_file
from bot.files.publishing import EXAMPLES
from kb import lint
from tests.samples import written_file as written

LINK = {"a": (0.9, 0.1)}
CHOICE = {"a": {"text": "a", "choices": ["x", "y"]}}


@pytest.mark.parametrize(
    ("kb", "words"),
    [
        (written({"H": (0.1, LINK), "I": (0.2, LINK)}), "No question tells these apart: “H”, “I”"),
        (written({"H": (0.1, LINK), "I": (0.2, {})}), "no evidence of their own: “I”"),
        (written({"H": (0.1, {"a": (0.9, 0)})}), "read as 0.001 or 0.999"),
        (written({"H": (0.1, {"a": {"x": 0.9, "y": 0.9}})}, CHOICE), "add up to 1.8"),
        (written({"H": (0.1, LINK)}, {"a": {"text": "a", "red_flags": {"yes": "Run."}}}), "no contact or disclaimer"),
        (written({"H": (0.1, LINK)}, {k: {"text": k, "red_flags": {"yes": k * 600}} for k in "ab"}), "won't all fit"),
        (written({"H": (0.1, {"a": 0.9})}), "There is no p⁻"),
        (written({"H": (0.1, LINK)}, {"a": {"text": "a", "first": True, "cost": 2}}), "cost has no effect"),
        (written({"H": (0.1, LINK)}, {"a": {"text": "a", "picture": "http://192.168.1.2/a.png"}}), "private network"),
        (written({"H": (0.1, LINK)}, disclaimer="x" * 501), "Only the first 500 characters"),
    ],
)
def test_what_is_seldom_meant_gets_a_warning(kb, words):
    assert words in "\n".join(map(str, lint.warnings(kb)))


def test_a_sound_kb_gets_none():
    assert not list(lint.warnings(read_file(EXAMPLES / "flu.yaml", {}).kb))
