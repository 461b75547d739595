"""Runs the command line inside the test's process, which saves a start-up for each command."""

import io
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from holotable.cli import main


class Printed(NamedTuple):
    out: str
    err: str


def run(line, fails=False):
    out, err, code = io.StringIO(), io.StringIO(), None
    argv = ["holotable", *shlex.split(line, comments=True)]
    with patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            code = stop.code
    assert bool(code) == fails, f"holotable {line}\n{out.getvalue()}{err.getvalue()}"
    return Printed(out.getvalue(), err.getvalue())
