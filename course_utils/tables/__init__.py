"""Read a table as people save it: the one reader for predictions, gradebooks and typed sheets."""
