"""The Holotable server, its Python client and its command line."""
