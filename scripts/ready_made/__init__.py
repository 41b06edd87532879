"""Making the ready-made recogniser. README.md has the steps."""
