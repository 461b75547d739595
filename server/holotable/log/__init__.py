"""A table's log: its entries, and what is read from them."""
