"""Finding lines, words, regions and their order on a bare scan."""
