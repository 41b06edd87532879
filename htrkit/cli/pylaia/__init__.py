"""The tutorial's steps, which take PyLaia's arguments."""
