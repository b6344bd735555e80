"""Build the website: `python -m tools.site [DIR]`. Any static host can serve it."""
