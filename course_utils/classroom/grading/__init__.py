"""From notebooks to marks: the workers, the judge, the scores, and what people typed."""
