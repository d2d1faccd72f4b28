"""`streamlit run app.py` opens the same app as the `wordheft` command."""

from wordheft.ui.app import run

run()
