"""What `grade` writes: feedback, the class report, the marking page and the output folder."""
