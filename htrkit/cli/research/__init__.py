"""The papers' methods and experiments."""
