"""The jobs that `htrkit` offers as functions. Each one's signature is also its command's flags."""
