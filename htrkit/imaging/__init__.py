"""Reading images, cutting lines from them, and distorting or annotating those lines."""
