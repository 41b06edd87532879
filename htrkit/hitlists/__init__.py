"""Hit lists: classes from a few labels, how good each list is, and what to label next."""
