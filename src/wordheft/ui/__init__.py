"""The Streamlit app: its server, its sidebar, its pages, and the controls that they share."""
