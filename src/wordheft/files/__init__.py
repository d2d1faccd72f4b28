"""From paths and uploads to what each file holds: one text, or tables. No option of the corpus is applied."""
