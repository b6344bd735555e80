"""Every number in the report, with its interval."""
