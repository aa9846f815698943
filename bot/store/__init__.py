"""SQLite: the connection, migrations, queries by topic and the undo journal."""
