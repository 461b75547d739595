"""The Foundry module, as a manifest and as a zip."""

import json

from holotable_rules.model import Json

from .. import __version__
from .files import files_in, shared_scripts, source, zipped


def manifest(address: str) -> Json:
    """module.json, set to install and update from the server at `address`."""
    written: Json = json.loads((source("foundry-bridge") / "module.json").read_bytes())
    return written | {
        "version": __version__,
        "manifest": f"{address}/bridge/foundry/module.json",
        "download": f"{address}/bridge/foundry.zip",
    }


def archive(address: str) -> bytes:
    added = {"module.json": json.dumps(manifest(address), indent=2).encode()}
    return zipped(files_in(source("foundry-bridge")) | added | shared_scripts("scripts"))
