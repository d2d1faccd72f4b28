"""Results as HTML for the page and as charts to save, with no Streamlit."""
