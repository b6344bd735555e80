"""How each form of answer is read, one a file. A probe knows no right answers."""
