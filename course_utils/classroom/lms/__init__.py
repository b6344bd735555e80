"""What comes from and goes to each gradebook, and a plain roster."""
