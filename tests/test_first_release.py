"""The first release's examples still read, and give the figures that it gave.

first_release/ holds its car, which has since been rewritten, and the examples that its manual printed. The leaders and
their probabilities are what `likelier ask` gave in version 0.1.0.
"""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app

FOLDER = Path(__file__).with_name("first_release")


@pytest.mark.parametrize(
    ("name", "answers", "leader", "probability"),
    [
        ("car.yaml", ["crank=It only clicks", "dim=yes"], "Flat battery", 0.689589),
        ("pump.yaml", ["noise=yes", "heat=80"], "Worn bearing", 0.719101),
        ("flu.yaml", ["fever=yes", "onset=suddenly"], "Food poisoning", 0.863636),
        ("boiler.yaml", ["gas=no", "lit=yes", "pressure=0.7"], "Low pressure", 0.99442),
        ("links-with-figures.csv", ["Cough?=yes"], "Flu", 0.083333),
        ("links-with-fixes.csv", ["Hums=yes"], "Pump", 1.0),
        ("chart.csv", ["Leaks=yes"], "Split hose", 0.97),
        ("key.csv", ["Colour=white", "Evergreen=yes"], "Holly", 0.984308),
        ("lists-in-columns.csv", ["cough=yes"], "Flu", 1.0),
        ("lists-in-a-cell.csv", ["dry tips=yes"], "Sunburn", 1.0),
        ("cases.csv", ["Fever=yes"], "Flu", 0.97),
    ],
)
def test_an_example_gives_the_same_leader(name, answers, leader, probability):
    result = CliRunner().invoke(app, ["ask", str(FOLDER / name), *answers, "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    first = json.loads(result.stdout)["ranking"][0]
    assert (first["hypothesis"], first["probability"]) == (leader, pytest.approx(probability, abs=1e-6))
