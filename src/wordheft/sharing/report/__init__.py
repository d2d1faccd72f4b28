"""The report: one HTML file that needs no network, in which a reader can move sliders."""
