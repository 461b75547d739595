"""The SQLite database: its format, its one writer, and the rows of tables, logs and shelves."""
