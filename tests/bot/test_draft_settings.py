from typing import Literal

from bot.files.settings import SETTINGS, Setting


def test_a_value_that_nobody_described_is_offered_by_its_name():
    setting = Setting.of("stop", "When to stop", Literal["all", "soon"], {"all": "After every question"})
    assert setting.options == {"all": "After every question", "soon": "soon"}


def test_released_values_keep_the_places_that_their_buttons_name():
    released = [
        ["independent", "exclusive", "rules"],
        ["information", "naylor", "static"],
        ["stable", "thresholds", "bounds", "all"],
        ["five", "yes_no", "eleven"],
    ]
    assert [list(s.options)[: len(values)] for s, values in zip(SETTINGS, released, strict=False)] == released
