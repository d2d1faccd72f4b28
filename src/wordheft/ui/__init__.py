"""The Streamlit app: state, controls and one file for each page."""
