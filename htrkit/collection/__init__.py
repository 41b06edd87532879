"""Scans and their results, under lasting names, and the jobs that run over them."""
