"""Handwritten text recognition."""
