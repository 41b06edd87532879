"""Scoring a reading against its reference."""
