"""Filling in a register or a census from the rows that are typed already."""
