"""Run each notebook, judge its answers, and say which lost marks are in doubt."""
