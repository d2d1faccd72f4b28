"""The report: one HTML file with sliders that needs no server."""
