"""A slip in the name or the type of a field is caught before anyone plays."""

import re
import subprocess
import sys

import pytest

from holotable_rules import GAMES
from tests.project.examples import ROOT

PLANTED = """
from holotable_rules.d6.registry import D6Play
from holotable_rules.d6.stats import is_vehicle
from holotable_rules.ffg.registry import FfgPlay
from holotable_rules.play import AnyPlay
from holotable_rules.saga.registry import SagaPlay


def planted(d6: D6Play, saga: SagaPlay, ffg: FfgPlay, any_game: AnyPlay, name: str) -> None:
    who = d6.combatant("a")
    who.status.charactr_points  # caught
    who.status.character_points  # caught
    if not is_vehicle(who):
        who.update(character_points=who.status.character_points + 1)
    ffg.combatant("a").sheet.adversry  # caught
    any_game.combatant("a").status.hit_points  # caught
    jedi = saga.combatant("a")
    jedi.update(parries=0)
    jedi.update(parries="none")  # caught
    jedi.update(parries="none", **{name: 1})  # caught
    jedi.status.but(hit_points=3)
    jedi.status.but(hit_pionts=3)  # caught
    jedi.update_sheet(levle=2)  # caught
    jedi.add_condition("prone", sorce="b")  # caught
"""


def test_mypy_refuses_each_planted_slip_and_nothing_else(tmp_path):
    (tmp_path / "planted.py").write_text(PLANTED, "utf-8")
    command = [sys.executable, "-m", "mypy", tmp_path / "planted.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    planted = {n for n, line in enumerate(PLANTED.splitlines(), 1) if line.endswith("# caught")}
    assert {int(n) for n in re.findall(r"planted.py:(\d+): error", said)} == planted, said


def test_a_copy_with_an_unknown_field_fails_as_it_runs():
    status = GAMES["saga"].statuses["pc"]()
    assert status.but(hit_points=3).hit_points == 3
    with pytest.raises(TypeError, match="SagaStatus has no field hit_pionts"):
        status.but(hit_pionts=3)


def test_no_participant_has_a_sheet_or_a_status_of_any_type():
    sources = (ROOT / "rules").rglob("*.py")
    loose = re.compile(r"Participant\[[^]]*\bAny\b")
    assert [path.name for path in sources if loose.search(path.read_text("utf-8"))] == []
