"""The questions to click in lesson 06."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "guess_longer_lunch",
        "One of ten trips, which really took 33 minutes, is recorded as 60. With δ = 3, that tilts "
        "the Huber line a little. What if it were recorded as 95?",
        [
            Answer(
                "The line would tilt about twice as far",
                "One of the three lines does behave like that. See below which.",
            ),
            Answer(
                "The line would tilt slightly further",
                "The trip's loss does grow. But does its pull? Watch the numbers below.",
            ),
            Answer(
                "The line would stay where it is",
                "The pull was already capped at δ, so the balance does not change.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_mistyped_distance",
        "The other nine trips are all 10 km or less. This time the tenth is recorded as 40 km in "
        "10 minutes. Which lines still say that longer trips take longer?",
        [
            Answer("All three", "Nine good trips against one bad one sounds safe. Try it below."),
            Answer("None of them", "One record reverses all three. See how below.", right=True),
            Answer(
                "Huber and absolute", "Both limit the trip's pull. See below if that is enough."
            ),
            Answer(
                "Only absolute",
                "It gives every trip the same pull. See below if that is enough.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_delta_in_seconds",
        "The firm starts to store its times in seconds, and nobody changes the 3 in the code. How "
        "does the Huber fit behave now?",
        [
            Answer(
                "Almost like the absolute-loss fit",
                "Nearly every miss is more than 3 seconds, so nearly all are on the straight piece.",
                right=True,
            ),
            Answer(
                "Almost like the least-squares fit",
                "That happens when δ is large beside the misses. Here it is the misses that grew.",
            ),
            Answer(
                "Exactly as it did in minutes",
                "The other two fits would. But Huber compares each miss with δ. Run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_stackloss_winner",
        "Least squares has the lowest training RMSE, as it must. Which fit do you expect to have "
        "the lowest leave-one-out RMSE?",
        [
            Answer(
                "Squared, the only one that aims at RMSE",
                "Its guarantee covers only the rows that it was fitted to. Run the next cell.",
            ),
            Answer(
                "Absolute, which has come last so far",
                "In this test, yes. Read on to see how far to trust it.",
                right=True,
            ),
            Answer(
                "Huber, which blends the other two",
                "A fair guess, and on other data it could be right. Run the next cell.",
            ),
        ],
        guess=True,
    ),
    Question(
        "when_large_values_are_real",
        "A few of a courier firm's trips are very long. They are real, caused by punctures and "
        "traffic, and riders are paid by the minute. You add up predicted times to budget next "
        "month's pay. Which loss should you fit with?",
        [
            Answer(
                "Huber loss",
                "The long trips are unusual, but they must be paid for. "
                "Capping their pull makes the budget too low.",
            ),
            Answer(
                "Absolute loss",
                "It aims at the median. With a long tail of slow trips, medians add up to too little.",
            ),
            Answer(
                "Squared loss",
                "It aims at the mean, and means add up to the expected total. A robust fit plays "
                "down the long trips, which is right for bad records and wrong for real costs.",
                right=True,
            ),
        ],
        section="Does a robust fit predict better?",
    ),
]
