"""The rows to be scored, from a file, a DataFrame or arrays."""
