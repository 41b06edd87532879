"""Types, the error class and file helpers that every layer shares."""
