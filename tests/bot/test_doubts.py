"""A table that is in doubt is asked about on the command line, and each answer is a line to paste."""

import json
import random
import shlex

from typer.testing import CliRunner

from bot.cli.main import app


def check(path, *options):
    return CliRunner().invoke(app, ["check", str(path), *options], catch_exceptions=False)


def test_an_outcome_that_was_guessed_and_cannot_be_learnt_is_asked_about(tmp_path):
    rng = random.Random(0)
    rows = (f"{rng.choice('ab')}b,{rng.choice('xyz')}c,{rng.choice(['day', 'night'])}" for _row in range(200))
    (path := tmp_path / "log.csv").write_text("\n".join(["Make,Bay,Shift", *rows]))
    asked = check(path)
    assert asked.exit_code == 1
    assert "no more about “Shift” than guessing" in asked.stderr
    answer = next(line for line in asked.stderr.splitlines() if "Find “Make”" in line)
    report = json.loads(check(path, "--json", *shlex.split(answer.partition(": ")[2])).stdout)
    assert (report["errors"], report["columns"]["Make"]["role"], report["columns"]["Bay"]["kind"]) == (
        [],
        "outcome",
        "choice",
    )
