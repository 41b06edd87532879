"""Reading lines and pages with a trained network."""
