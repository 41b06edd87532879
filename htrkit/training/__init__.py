"""From pages or tables to a tuned model: the split, the recipe and the loop."""
