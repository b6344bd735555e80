"""The questions to click in lesson 05."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_r2_of_point_eight",
        "The brochure's 0.80 holds for these trees. How large is the model's RMSE, compared with "
        "the baseline's?",
        [
            Answer("A fifth as large", "Something is a fifth as large, but not the RMSE. Read on."),
            Answer(
                "Nearly half as large",
                "R² compares squared errors, and the root of a fifth is nearly a half.",
                right=True,
            ),
            Answer(
                "Four fifths as large",
                "The 0.80 is the share of something that was removed, not the share left. Read on.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_r2_in_another_orchard",
        "The neighbour's harvests have half the spread. The model misses each tree by exactly as "
        "many kilograms as before. What becomes of its R² of 0.80?",
        [
            Answer("It stays at 0.80", "The RMSE does stay put. Watch the grey squares below."),
            Answer(
                "It rises to 0.95", "Similar trees are easier for the baseline too. Try it below."
            ),
            Answer("It halves, to 0.40", "It does fall, but halving a side quarters a square."),
            Answer(
                "It drops to 0.20",
                "The baseline's squared error falls to a quarter, and the model's stays the same.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_thirty_noise_columns",
        "With its four real predictors, the model has a training R² of about 0.8. We add 30 columns "
        "of noise and fit it again. What happens to the training R²?",
        [
            Answer(
                "It rises above 0.9",
                "Among 50 rows, even noise lines up with some of the misses. Watch the test R² too.",
                right=True,
            ),
            Answer(
                "It stays at about 0.8",
                "It would if the fit knew that the columns were noise. See below what it does instead.",
            ),
            Answer("It falls below 0.5", "One score does fall that far. See below which it is."),
        ],
        guess=True,
    ),
    Question(
        "r2_gap_first_step",
        "A colleague's model has 60 predictors and 90 training rows. Its R² is 0.93 on those rows "
        "and −0.15 on the test rows. What is the most promising next step?",
        [
            Answer(
                "Add predictors, to capture what it misses",
                "That would raise the training score, which is not the one in trouble.",
            ),
            Answer(
                "Fix the scoring code, since R² cannot be negative",
                "It can. −0.15 means 15% more squared error than the test rows' mean has.",
            ),
            Answer(
                "Try a simpler model, and score it on unseen rows",
                "With so few rows for each predictor, it has probably learned their accidents.",
                right=True,
            ),
            Answer(
                "Report adjusted R², which corrects for the gap",
                "That comes to 0.79 here. It uses only the training rows, so it cannot see the gap.",
            ),
        ],
        section="When test R² is low",
    ),
    Question(
        "guess_negative_test_r2",
        "The test R² is −2.2. Would the grower have done better to ignore the model, and predict "
        "the training mean for every tree?",
        [
            Answer(
                "Yes: a negative R² means worse than the mean",
                "Worse than which mean? There are two here. Run the next cell.",
            ),
            Answer(
                "No: that would have been far worse",
                "Predicting 5 kg misses by 5 to 8 kg, and the model misses by 2.",
                right=True,
            ),
            Answer(
                "It would have made little difference",
                "Compare 5 kg with each of the four harvests, and then run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "what_r2_supports",
        "On the same test rows, model A has an R² of 0.90 and model B has 0.80. Which must be true?",
        [
            Answer(
                "A's MSE is half of B's",
                "They share a baseline, and have 10% and 20% of its squared error.",
                right=True,
            ),
            Answer(
                "A's MAE is lower than B's",
                "It may be, but R² follows squared error. MAE can rank two models the other way.",
            ),
            Answer(
                "A's RMSE is 10% lower than B's",
                "The RMSEs are in the ratio √(0.10 / 0.20), so A's is 29% lower.",
            ),
            Answer(
                "A is closer than B on most rows",
                "B could be closer on nearly every row, and lose through one large miss.",
            ),
        ],
        section="What R² compares",
    ),
]
