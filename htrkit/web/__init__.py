"""The server for the pages that people work in."""
