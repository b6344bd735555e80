"""The record of a class: its facts, how files bring them in, and the marks that follow from them."""
