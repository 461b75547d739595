"""The source as it was at an earlier commit, to measure beside the present one."""

import compileall
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "bae8ff0"
_FOLDERS = ("rules", "server")


@contextmanager
def source_at(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit, *_FOLDERS])
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        yield Path(folder)


def running(source):
    """The variables with which Python runs this source. It is compiled, as an install would be."""
    for folder in _FOLDERS:
        compileall.compile_dir(source / folder, quiet=1)
    return {"PYTHONPATH": os.pathsep.join(str(source / folder) for folder in _FOLDERS)}
