"""The first code that the frozen app runs."""

import ctypes
import multiprocessing
import os
import sys


def keep_our_libraries_from_other_programs() -> None:
    """PyInstaller puts them first for every child process, and they can break a browser."""
    if sys.platform == "win32":
        os.add_dll_directory(sys._MEIPASS)
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        del os.environ["LD_LIBRARY_PATH"]
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        # The forecast's processes then find them afresh.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    # A forecast's process is this same program, and goes no further.
    multiprocessing.freeze_support()
    keep_our_libraries_from_other_programs()

    from holotable.launcher import main

    main()
