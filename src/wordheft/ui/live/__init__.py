"""What runs in the browser: sliders that report while they are dragged, and panels that follow them."""
