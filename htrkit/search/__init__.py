"""Word spotting with no transcripts: features learnt from the pages, an index, and search."""
