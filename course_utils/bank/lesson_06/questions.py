"""The questions to click in lesson 06."""

from course_utils.marking.kinds import Answer, Question

QUESTIONS = [
    Question(
        "larger_error_beyond_delta",
        "You use Huber loss with δ = 3 minutes. One trip's residual grows from 10 minutes to 20 "
        "minutes. What happens to that trip's loss and to its pull?",
        [
            Answer(
                "Both grow",
                "That happens under squared loss. Here both residuals are beyond δ, where the pull "
                "is at its limit.",
            ),
            Answer(
                "The loss grows, and the pull stays the same",
                "The loss grows from 25.5 to 55.5. The pull is 3 in both cases.",
                right=True,
            ),
            Answer(
                "The pull grows, and the loss stays the same",
                "Huber loss limits the pull. It does not limit the loss.",
            ),
            Answer(
                "Both stay the same",
                "The pull stays at 3, but the loss continues to grow along the straight piece.",
            ),
        ],
        section="A loss in two pieces",
    ),
    Question(
        "guess_longer_lunch",
        "We fit a line to the times of ten trips, by Huber loss with δ = 3 minutes. One trip "
        "really took 33 minutes, but is recorded as 60. This record moves the line a little. What "
        "happens if we change the record from 60 to 95?",
        [
            Answer(
                "The line moves about twice as far",
                "The least-squares line does that, because its pulls have no limit.",
            ),
            Answer(
                "The line moves slightly further",
                "The trip's loss grows, but its pull does not. The pulls decide the fit.",
            ),
            Answer(
                "The line does not move any further",
                "At 60 minutes, the pull was already at its limit of δ. So no pull changes.",
                right=True,
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_mistyped_distance",
        "Nine good trips are all 10 km or less. A tenth trip is recorded as 40 km in 10 minutes. "
        "We fit three lines, by squared, absolute and Huber loss. Which lines still predict that "
        "a longer trip takes more time?",
        [
            Answer("All three", "Nine good trips are not enough here. The explorer shows why."),
            Answer(
                "None of them",
                "This one record makes all three slopes negative. Its distance is far from the "
                "others, so even a limited pull can turn the line.",
                right=True,
            ),
            Answer(
                "Huber and absolute",
                "Both losses limit the trip's pull, but here that is not enough.",
            ),
            Answer(
                "Only absolute",
                "Absolute loss gives every trip a pull of the same size, but here that is not enough.",
            ),
        ],
        guess=True,
    ),
    Question(
        "guess_delta_in_seconds",
        "A company fits trip times in minutes, by Huber loss with δ = 3. Then it starts to store "
        "the times in seconds, and nobody changes the 3. How does the Huber fit behave now?",
        [
            Answer(
                "Almost like the absolute-loss fit",
                "Nearly every error is more than 3 seconds, so nearly all are on the straight piece.",
                right=True,
            ),
            Answer(
                "Almost like the least-squares fit",
                "That happens when δ is larger than the errors. Here the errors became 60 times as "
                "large, and δ did not.",
            ),
            Answer(
                "Exactly as it did in minutes",
                "The other two fits do not depend on the unit. But Huber loss compares each error "
                "with δ, which now means 3 seconds.",
            ),
        ],
        guess=True,
    ),
    Question(
        "when_large_values_are_real",
        "A few of a delivery company's trips are very long, because of flat tyres and traffic. "
        "These times are real, and drivers are paid by the minute. You add up the predicted times "
        "to plan next month's pay. Which loss should you use to fit the model?",
        [
            Answer(
                "Huber loss",
                "The long trips are unusual, but the company must pay for them. Limiting their "
                "pull makes the predicted total too low.",
            ),
            Answer(
                "Absolute loss",
                "It aims at the median. A few very long trips make the mean larger than the "
                "median, so the predicted total is too low.",
            ),
            Answer(
                "Squared loss",
                "It aims at the mean, and means add up to about the real total. In a robust fit, "
                "the long trips would count for too little.",
                right=True,
            ),
        ],
        section="Bad records or real values?",
    ),
    Question(
        "guess_stackloss_winner",
        "We fit linear models to 21 days of factory data, and a few days are unusual. Squared "
        "loss gives the lowest training RMSE, then Huber loss, then absolute loss. Which fit do "
        "you expect to have the lowest RMSE on unseen days (leave-one-out)?",
        [
            Answer(
                "Squared, the only one that aims at RMSE",
                "It is certain to be best only on the rows that it was fitted to.",
            ),
            Answer(
                "Absolute, which has the highest training RMSE",
                "In this test, yes: the unusual days pull the squared-loss fit away from the "
                "ordinary days. But with only 21 days, the result could be due to chance.",
                right=True,
            ),
            Answer(
                "Huber, which combines the other two",
                "That could be right on other data. Here Huber is second.",
            ),
        ],
        guess=True,
    ),
]
