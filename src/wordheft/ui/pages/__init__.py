"""A folder for each page. `show(session)` in its module NAME_page draws it."""
