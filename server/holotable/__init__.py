"""The Holotable server, its Python client (`holotable.client`) and its command line."""

from importlib.metadata import version

__version__ = version("holotable")
