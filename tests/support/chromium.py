"""Finds the browser for the tests."""

import os
import shutil

# Chromium loads these ahead of need, which takes longer than the rest of its start.
_UNUSED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("OptimizationHints", "MediaRouter", "Translate"),
)
LAUNCH_ARGS = [
    f"--disable-features={','.join(_UNUSED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def executable():
    """A Chromium named by CHROMIUM or on PATH. None means Playwright's own."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium")
