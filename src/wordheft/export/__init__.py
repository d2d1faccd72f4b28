"""What the user takes away: tables, code, the report, a reference and engine settings."""
