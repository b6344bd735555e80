"""The three-sentence verdict, and five pieces of news that each change it."""

from course_utils.marking.kinds import Twist, Written, twists

_IN_FULL = "Gives the result with its units, the number of deliveries and the baseline."
_RURAL = "Names rural deliveries as the weak segment, and says what to do about it."

_NEWS = [
    Twist(
        "From next month, the refund will grow with the square of the error. Choose for next month.",
        model_answer="""
            Use model B: refunds will follow squared error, and on 1,200 unseen deliveries its
            RMSE was 9.7 minutes against 11.8 for A and 13.1 for the current rule. A has the lower
            MAE, but the interval given is for MAE, so we still need a paired one for RMSE. B is
            weakest on the 120 rural deliveries, where its MAE is 12.3 minutes, so investigate
            those next.
        """,
        rubric=(
            "Chooses B on RMSE, because the cost now follows squared error.",
            _IN_FULL,
            "Sees that the interval is for MAE, so it cannot show how sure the difference in RMSE is.",
            _RURAL,
        ),
    ),
    Twist(
        "This manager's team makes rural deliveries only.",
        model_answer="""
            Model B is the one to try: every minute costs the same, and on 120 unseen rural
            deliveries its MAE was 12.3 minutes against 13.5 for the current rule and 15.0 for A.
            The interval that favours A comes mostly from urban deliveries, and with so few rural
            ones B's advantage may be chance. Get a paired interval on the rural rows, and more of
            them, before switching.
        """,
        rubric=(
            "Chooses B on rural MAE, or keeps the current rule until B is shown to be better.",
            "Gives the rural result with its units, the 120 deliveries and the baseline.",
            "Sees that the interval is for all deliveries, and does not apply to this team.",
            "Says that 120 deliveries may be too few, and what to do about it.",
        ),
    ),
    Twist(
        "You find that one of model A's features is the traffic recorded during the trip. Model B "
        "uses only what is known when the estimate is sent.",
        model_answer="""
            Use model B: every minute costs the same, and on 1,200 unseen deliveries its MAE was
            6.9 minutes against 9.0 for the current rule. A's 6.0, and the interval in its favour,
            depend on traffic that is not known in time, so A must be tested again without it. B
            is weakest on the 120 rural deliveries, where its MAE is 12.3 minutes, so investigate
            those next.
        """,
        rubric=(
            "Chooses B on MAE, because A's score depends on data leakage.",
            _IN_FULL,
            "Does not rely on the interval, and asks for A to be tested on features known in time.",
            _RURAL,
        ),
    ),
    Twist(
        "The deliveries come from 20 days, and the bootstrap above drew single rows. Drawing whole "
        "days gives −2.1 to 0.3.",
        model_answer="""
            Replace the current rule, with A for now: every minute costs the same, and on 1,200
            unseen deliveries its MAE was 6.0 minutes against 9.0. Drawing whole days, A is
            anywhere from 2.1 minutes better than B to 0.3 worse, so A may not be better, and its
            RMSE is higher. Its MAE is 15 minutes on the 120 rural deliveries, so find out why,
            and test on more days.
        """,
        rubric=(
            "Decides on MAE, and treats the choice between A and B as provisional.",
            _IN_FULL,
            "Uses the interval from whole days, and says that it includes zero.",
            _RURAL,
        ),
    ),
    Twist(
        "Next year, half of the deliveries will be rural. Choose for next year.",
        model_answer="""
            Use model B: every minute costs the same, and with half of the deliveries rural its
            MAE would be 9.3 minutes, against 10.0 for A and 11.0 for the current rule. The
            interval that favours A is for today's mix, and the new figures depend on only 120
            rural deliveries out of 1,200. Rural errors are about twice the urban ones even for B,
            so test on more of those.
        """,
        rubric=(
            "Chooses B on MAE, with urban and rural deliveries weighted equally.",
            "Gives the reweighted result, 9.3 minutes, beside the current rule's 11.0.",
            "Sees that the interval is for today's mix, and that 120 rural deliveries are few.",
            _RURAL,
        ),
    ),
]


THREE_SENTENCE_VERDICT = Written(
    "three_sentence_verdict",
    title="The verdict",
    section="Write the verdict",
    explorer="cost_curve",
    level=3,
    points=4,
    prompt="""
        A delivery firm refunds the same amount for every minute that its time estimate is wrong,
        early or late. These are the results, in minutes, on 1,200 deliveries that neither model
        was trained on. Urban deliveries are in towns, and rural deliveries are in the
        countryside.

        | | MAE | RMSE | MAE, 1,080 urban | MAE, 120 rural |
        |:--|--:|--:|--:|--:|
        | Current rule | 9.0 | 13.1 | 8.5 | 13.5 |
        | Model A | 6.0 | 11.8 | 5.0 | 15.0 |
        | Model B | 6.9 | 9.7 | 6.3 | 12.3 |

        The paired 95% confidence interval for A's MAE minus B's is −1.3 to −0.5. Write a verdict
        of three sentences for the manager who must choose one model.
    """,
    solution="""
        Use model A: refunds grow with each minute of error, and on 1,200 unseen deliveries its
        MAE was 6.0 minutes against 9.0 for the current rule. It beats B by 0.5 to 1.3 minutes a
        delivery (95% interval), although its higher RMSE, 11.8 against 9.7, shows that it makes
        more very large errors. On the 120 rural deliveries it was wrong by 15 minutes on average,
        no better than the current rule, so find out why before using it there.
    """,
    rubric=[
        "Chooses A on MAE, because every minute of error costs the same.",
        _IN_FULL,
        "Uses the paired interval to say how sure A's advantage is, and mentions A's higher RMSE.",
        _RURAL,
    ],
    twists=[twists.one_of(*_NEWS)],
    hints=[
        "Which metric has the shape of the refunds?",
        "Write one sentence for the choice, one for how sure you are, and one for the warning.",
    ],
    explanation="A reader can act on this without seeing the table.",
)
