"""Readers and writers, one for each file format."""
