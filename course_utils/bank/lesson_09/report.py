"""What to tell an operations manager: a limit to promise, and a report in words."""

from course_utils.marking.kinds import Draw, Givens, Mistake, Number, Twist, Written, twists


def _twenty_one_residuals(draw: Draw) -> Givens:
    """With 21 values, the usual definitions of a quantile agree at every multiple of 5%."""
    sizes = draw.shuffled(range(1, 50))[:21]
    return {"e": draw.shuffled([-size for size in sizes[:7]] + sizes[7:])}


def _limit(value: str) -> str:
    return f"level = 0.9\ncounted = np.abs(e)\n{value}"


def _either_way(percent: int) -> Twist:
    return Twist(
        f"The promise is: “At least {percent}% of deliveries are wrong by no more than m minutes, "
        "early or late.”",
        values={"level": str(percent / 100)},
    )


def _late_only(percent: int) -> Twist:
    return Twist(
        f"The promise is: “At least {percent}% of deliveries are no more than m minutes late.” "
        "Every early delivery keeps this promise, and counts towards the share.",
        values={"level": str(percent / 100), "counted": "e", "miscounted": "np.abs(e)"},
    )


MINUTES_TO_PROMISE = Number(
    "minutes_to_promise",
    title="What can the firm promise?",
    section="Write the report",
    explorer="tail_weight",
    level=2,
    points=3,
    prompt="""
        `e` holds the residuals of 21 deliveries, in minutes. A positive residual is a late
        delivery. The operations team wants to make a promise to customers. What is the smallest
        number of minutes, m, for which the promise is true of these deliveries?
    """,
    sheet_task=_either_way(90).words,
    generate=_twenty_one_residuals,
    solution=_limit("np.quantile(counted, level)"),
    decimals=1,
    mistakes=[
        Mistake(
            "early_deliveries_miscounted",
            _limit("miscounted = e\nnp.quantile(miscounted, level)"),
            "The share is right, but the early deliveries are treated wrongly. Read the promise "
            "again: can a very early delivery break it?",
        ),
        Mistake(
            "wrong_end",
            _limit("np.quantile(counted, 1 - level)"),
            "You counted from the wrong end. The promised share of deliveries must be at or below m.",
            near=False,
        ),
        Mistake(
            "one_place_too_low",
            _limit("np.quantile(counted, level - 0.05)"),
            "Too few deliveries are within that limit. Count them, and compare their share of the "
            "21 with the promise.",
            near=False,
        ),
        Mistake(
            "one_place_too_high",
            _limit("np.quantile(counted, level + 0.05)"),
            "The promise is true with that limit, but it is also true with a smaller limit. Count "
            "the deliveries that are within yours.",
            near=False,
        ),
        Mistake(
            "worst_row_only",
            _limit("counted.max()"),
            "That limit covers every delivery. A smaller limit is enough for the promised share.",
            near=False,
        ),
        Mistake(
            "mae_instead",
            "np.abs(e).mean()",
            "That is the MAE. A mean does not say how many deliveries are within a limit.",
            near=False,
        ),
    ],
    twists=[
        twists.one_of(
            *map(_either_way, range(55, 90, 5)),
            *map(_late_only, range(55, 90, 5)),
        )
    ],
    hints=[
        "Decide whether the promise is about the residuals with their signs, or about their sizes.",
        "`np.quantile(values, 0.5)` is the value that half of the values are at or below.",
    ],
    explanation="A promise about a share of the deliveries needs a quantile of the errors, not a mean.",
)

_NEWS = twists.one_of(
    Twist(
        """
        Before you write, a second check shows that the first check was wrong. On boiler jobs the
        timer kept running until the engineer was back at the office. So all 80 recorded times are
        wrong, and the true ones are lost.
        """,
        model_answer="""
            On 720 new visits the model was wrong by 5 minutes on average (MAE), and half of its
            estimates were within 3. I have left out the 80 boiler jobs because their timer kept
            running, and with them the MAE is 9. So we do not yet know how it does on boilers:
            please have the timer fixed, so that we can find out. The 5 is a mean and not a
            typical error, and the baseline must be scored again on the same 720 visits before we
            compare them.
        """,
        rubric=(
            "Begins with the MAE of 5 minutes on 720 visits, with the median or RMSE, and "
            "doesn't call it typical.",
            "Leaves out the boiler jobs because of the timer, and tells the reader so.",
            "Says that the model is untested on boilers, and asks for the timer to be fixed.",
            "Does not compare the 5 with the baseline's 21, which is from other rows.",
        ),
    ),
    Twist(
        """
        Before you write, you learn that from next week another firm will take every boiler job.
        They are known to be boiler jobs when they are booked, so the model will never be asked
        about one.
        """,
        model_answer="""
            On the 720 visits of the kind that we will keep, the model was wrong by 5 minutes on
            average (MAE), and half of its estimates were within 3. It underestimates boiler jobs
            by 40 minutes, so it should not be used if they ever come back. Leaving them out is
            fair, because they are known in advance and no longer our work, but 5 is the mean
            error and not a typical error. The baseline's 21 includes boilers, so I will score it
            again on the same 720 visits.
        """,
        rubric=(
            "Begins with the MAE of 5 minutes on 720 visits, with the median or RMSE, and "
            "doesn't call it typical.",
            "Leaves the boiler jobs out because they are known in advance and no longer the firm's "
            "work, and says so.",
            "Warns that the model underestimates boiler jobs, in case they return.",
            "Does not compare the 5 with the baseline's 21, which is from other rows.",
        ),
    ),
    Twist(
        """
        Before you write, the manager corrects you about the cost. Small errors hardly matter, but
        one large error ruins the whole day's schedule. An error twice as large costs about four
        times as much.
        """,
        model_answer="""
            Large errors are what cost us, so I begin with RMSE: 24 minutes on 800 new visits,
            against 34 for the baseline. Half of the estimates are within 4 minutes, and nearly
            all of the cost comes from the 80 boiler jobs, whose RMSE is 73 against 7 elsewhere.
            They take 40 minutes longer than predicted on average, so allow extra time for them.
            Their times are correct, and dropping them would hide the errors that matter most.
        """,
        rubric=(
            "Begins with the RMSE of 24 minutes beside the baseline's 34, because the cost grows "
            "as the square.",
            "Adds a complementary figure, such as the median or MAE, and doesn't call MAE typical.",
            "Names boiler jobs as the weak segment, says that they are underestimated, and "
            "proposes an action.",
            "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
        ),
    ),
    Twist(
        """
        Before you write, you learn that the office staff already make their own estimates. On the
        same 800 visits their MAE is 10, and the paired 95% confidence interval for their MAE
        minus the model's is −0.6 to 2.6.
        """,
        model_answer="""
            On 800 new visits the model was wrong by 9 minutes on average (MAE), against 10 for
            our office staff and 21 for the baseline. Its advantage over the staff could be
            anything from −0.6 to 2.6 minutes, so we cannot yet tell which is better. It is
            weakest on the 80 boiler jobs, which it underestimates by 40 minutes, so allow extra
            time for them and compare again on more visits. I have kept them in because their
            times are correct and we still have to schedule them.
        """,
        rubric=(
            "Begins with the MAE of 9 minutes on all 800 visits, beside the office staff's 10.",
            "Says that the data does not show which is better, and does not call the two equal.",
            "Names boiler jobs as the weak segment, says that they are underestimated, and "
            "proposes an action.",
            "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
        ),
    ),
    Twist(
        """
        Before you write, you learn that this model was picked from 150 because it had the lowest
        MAE on these same 800 visits. Next month's visits have not been used for anything.
        """,
        model_answer="""
            On 800 visits the model was wrong by 9 minutes on average (MAE), against 21 for the
            baseline. Those visits also chose it from 150 models, so 9 is probably too optimistic,
            and I will score it once on next month's before we promise anything. It is weakest on
            the 80 boiler jobs, which it underestimates by 40 minutes, so allow extra time for
            them. I have kept them in because their times are correct and we still have to
            schedule them.
        """,
        rubric=(
            "Gives the MAE of 9 minutes on all 800 visits, beside the baseline's 21.",
            "Warns that a score on the rows that chose the model is too optimistic, and proposes "
            "new visits.",
            "Names boiler jobs as the weak segment, says that they are underestimated, and "
            "proposes an action.",
            "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
        ),
    ),
)

NOTE_TO_THE_MANAGER = Written(
    "note_to_the_manager",
    title="Report to the manager",
    section="Write the report",
    explorer="tail_weight",
    level=3,
    points=2,
    prompt="""
        A repair firm predicts how long its engineers' visits will take. Each minute of error, too
        low or too high, costs about the same. Here are the results on 800 visits that were not
        used in training.

        | In minutes | n | MAE | RMSE | Median absolute error | Mean residual |
        |:--|--:|--:|--:|--:|--:|
        | Baseline, all visits | 800 | 21 | 34 | 15 | +6 |
        | Model, all visits | 800 | 9 | 24 | 4 | +4 |
        | Model, boiler jobs | 80 | 45 | 73 | 20 | +40 |
        | Model, other jobs | 720 | 5 | 7 | 3 | 0 |

        Boiler jobs are repairs to heating systems. Their times have been checked, and are
        correct. A colleague suggests dropping those jobs and reporting that "the typical error is
        5 minutes". Write three or four sentences for the operations manager instead. Say how good
        the model is, where it fails, what to do, and whether you agree with your colleague.
    """,
    solution="""
        On 800 new visits the model was wrong by 9 minutes on average (MAE), against 21 for the
        baseline, and half of its estimates were within 4 minutes. It is weakest on the 80 boiler
        jobs, which take 40 minutes longer than predicted on average, and where its MAE is 45
        minutes against 5 on other jobs. Allow extra time for boilers while we find out what the
        model lacks. I have kept them in the score because their times are correct and we still
        have to schedule them, so a figure without them would promise too much.
    """,
    rubric=[
        "Begins with the MAE of 9 minutes on all 800 visits, beside the baseline's 21.",
        "Adds a complementary figure, such as the median or RMSE, and doesn't call MAE typical.",
        "Names boiler jobs as the weak segment, says that they are underestimated, and proposes an action.",
        "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
    ],
    twists=[_NEWS],
    hints=[
        "Which metric matches the cost of an error? What should you compare its value with?",
        "The sign of the boiler jobs' mean residual tells the manager which way to adjust.",
        "What evidence would justify leaving rows out? Is there any here?",
    ],
    explanation="The manager gets a score to trust, its main exception, and something to do.",
)
