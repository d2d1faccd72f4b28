import re
from pathlib import Path

import wordheft


def test_no_style_sheet_holds_what_looks_like_a_tag():
    """Streamlit would drop all of them, and leave the app unstyled."""
    sheets = {path.name: path.read_text("utf-8") for path in Path(wordheft.__file__).parent.rglob("*.css")}
    assert "app.css" in sheets
    assert [name for name, text in sheets.items() if re.search(r"<[/\w!]", text)] == []
