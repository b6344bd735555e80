"""What to say of the mistakes in any ratio of two errors, and inputs that expose one."""

RATIO_ONLY = (
    "This is the model's squared error as a share of the baseline's. One more step turns that "
    "share into a score, where higher is better."
)
RATIO_INVERTED = (
    "You divided the baseline's error by the model's error. Check which of the two belongs in the "
    "denominator, at the bottom of the fraction."
)
NOT_SQUARED = "You compared two RMSEs. This score compares squared errors."

# Predictions with the other sign from the actual value, where |y| − |ŷ| is not the error.
ACROSS_ZERO = ([-3, 2, 5, -1, 8], [1, -2, 4, 2.5, 6])
