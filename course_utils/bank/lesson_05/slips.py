"""What to say of the slips that spoil any ratio of two errors, and inputs that expose one."""

RATIO_ONLY = "That is the model's squared error as a share of the baseline's. One step is left."
RATIO_INVERTED = "The baseline's error is on top and the model's below. Which is the yardstick?"
NOT_SQUARED = "That compares RMSEs. This score compares squared errors."

# Predictions with the other sign from the actual value, where |y| − |ŷ| is not the miss.
ACROSS_ZERO = ([-3, 2, 5, -1, 8], [1, -2, 4, 2.5, 6])
