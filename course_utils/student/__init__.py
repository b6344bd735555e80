"""All that a posted notebook carries. It imports only NumPy and the standard library.

The package is copied into each posted notebook under another name, so its modules import each
other by relative names. It holds no right answers, and the sandbox may read it.
"""
