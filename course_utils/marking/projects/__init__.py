"""A project has three parts, which share a client and a table: an estimate, a model and a verdict."""
