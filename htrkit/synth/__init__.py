"""Drawn pages that look handwritten, with their ground truth."""
