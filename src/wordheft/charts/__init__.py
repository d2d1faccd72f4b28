"""Pictures of results, as Vega-Lite charts or as HTML. No Streamlit."""
