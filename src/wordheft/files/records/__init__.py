"""Files that hold many records, such as mailboxes, as tables with a row for each."""
