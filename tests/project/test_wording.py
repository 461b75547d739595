"""A player can be shown any sentence of the rules, so none may speak the protocol's language."""

import ast
import re
from pathlib import Path

import holotable_rules
from holotable_rules import GAMES

ROOT = Path(holotable_rules.__file__).parent
FOR_THE_GM = re.compile(
    r"readers/|reading/|simulation/|files\.py|homebrew|trial|features/(checking|text|roll_tables)"
    r"|saga/harm/injuries|d6/features/words"
)
"""Where only the GM's own files, definitions and settings are answered."""
PARTS = ("message", "way_out", "why", "hint")


def messages(tree):
    """The text in each refusal, and in each variable that is named for a part of one."""
    for node in ast.walk(tree):
        is_refusal = isinstance(node, ast.Call) and re.search(
            r"(Refusal|forbid|leave_to_gm)$", ast.unparse(node.func)
        )
        is_message = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in PARTS
        for part in ast.walk(node) if is_refusal or is_message else ():
            if isinstance(part, ast.Constant) and " " in str(part.value):
                yield part.value


def test_no_refusal_names_a_method_a_param_or_a_command():
    methods = {name for game in GAMES.values() for name in game.methods}
    jargon = re.compile("|".join([r"[a-z]_[a-z]", "`", "holotable ", *map(re.escape, methods)]))
    found = [
        (path.name, text)
        for path in ROOT.rglob("*.py")
        if not FOR_THE_GM.search(path.relative_to(ROOT).as_posix())
        for text in messages(ast.parse(path.read_text("utf-8")))
    ]
    assert len(found) > 300
    assert [(name, text) for name, text in found if jargon.search(text)] == []
