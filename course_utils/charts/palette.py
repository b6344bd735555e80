"""One colour for each idea, everywhere in the course.

The hues follow Okabe and Ito's colour-blind-safe set, darkened for a light page and lightened for
a dark one so that labels in these colours stay readable.
"""

# role: (on a light page, on a dark page)
_SHADES = {
    "ink": ("#1f2933", "#e8ecf0"),  # text, and actual values
    "muted": ("#5f6b76", "#a5b0ba"),  # axes, baselines and context
    "grid": ("#e4e8ec", "#343a40"),
    "paper": ("#ffffff", "#111111"),
    "mae": ("#0069aa", "#56b4e9"),  # absolute error, the median
    "rmse": ("#c04e00", "#ff9552"),  # squared error (MSE too), the mean
    "r2": ("#007a5a", "#35cfa2"),
    "huber": ("#ad4a85", "#e79cc6"),
    "mape": ("#8a6a00", "#e6c84a"),  # percentage errors (WAPE too)
    "pinball": ("#00747f", "#5fd3de"),  # asymmetric costs, quantiles
    "model": ("#5b3fa8", "#b7a3ff"),  # predictions; model A where there are two
    "rival": ("#7a5a3a", "#d2b08c"),  # model B
}

COLOURS = {role: light for role, (light, _) in _SHADES.items()}
DARK_COLOURS = {role: dark for role, (_, dark) in _SHADES.items()}
