"""Unpack a download, read each notebook, and match it to a student."""
