"""Read-only content by game: tables, templates and commentary."""
