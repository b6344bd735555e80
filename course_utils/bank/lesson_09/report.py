"""A report, in words, for an operations manager."""

from course_utils.marking.kinds import Twist, Written, twists

_NEWS = twists.one_of(
    Twist(
        """
        Before you write, a second check overturns the first. On boiler jobs the timer ran
        on until the van was back at the depot, so all 80 recorded times are wrong, and the
        true ones are lost.
        """,
        model_answer="""
            On 720 new visits the model was out by 5 minutes on average (MAE), and half of its
            estimates were within 3. I have left out the 80 boiler jobs because their timer ran
            on, and with them the MAE is 9. So we do not yet know how it does on boilers: please
            have the timer mended, so that we can find out. The 5 is a mean and not a typical
            miss, and the baseline must be scored again on the same 720 visits before we compare
            them.
        """,
        rubric=(
            "Leads with the MAE of 5 minutes on 720 visits, with the median or RMSE, and "
            "doesn't call it typical.",
            "Sets the boiler jobs aside because of the timer, and tells the reader so.",
            "Says that the model is untested on boilers, and asks for the timer to be mended.",
            "Does not compare the 5 with the baseline's 21, which is from other rows.",
        ),
    ),
    Twist(
        """
        Before you write, you learn that from next week another firm will take every boiler
        job. They are known to be boiler jobs when they are booked, so the model will never
        be asked about one.
        """,
        model_answer="""
            On the 720 visits of the kind that we will keep, the model was out by 5 minutes on
            average (MAE), and half of its estimates were within 3. It underestimates boiler
            jobs by 40 minutes, so it should not be used if they ever come back. Leaving them
            out is fair, because they are known in advance and no longer our work, but 5 is the
            mean miss and not the typical one. The baseline's 21 includes boilers, so I will
            score it again on the same 720 visits.
        """,
        rubric=(
            "Leads with the MAE of 5 minutes on 720 visits, with the median or RMSE, and "
            "doesn't call it typical.",
            "Leaves the boiler jobs out because they are known beforehand and out of scope, and says so.",
            "Warns that the model underestimates boiler jobs, should they return.",
            "Does not compare the 5 with the baseline's 21, which is from other rows.",
        ),
    ),
    Twist(
        """
        Before you write, the manager corrects you about the cost. Small misses hardly
        matter, and one large miss wrecks a whole day's round: a miss twice as large costs
        about four times as much.
        """,
        model_answer="""
            Large misses are what cost us, so I lead with RMSE: 24 minutes on 800 new visits,
            against 34 for the baseline. Half of the estimates are within 4 minutes, and nearly
            all of the cost comes from the 80 boiler jobs, whose RMSE is 73 against 7 elsewhere.
            They run 40 minutes over on average, so allow extra time for them. Their times are
            correct, and dropping them would hide the very misses that matter most.
        """,
        rubric=(
            "Leads with the RMSE of 24 minutes beside the baseline's 34, because the cost grows "
            "as the square.",
            "Adds a complementary figure, such as the median or MAE, and doesn't call MAE typical.",
            "Names boiler jobs as the weak segment, says that they overrun, and proposes an action.",
            "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
        ),
    ),
    Twist(
        """
        Before you write, you learn that the dispatchers already make their own estimates.
        On the same 800 visits their MAE is 10, and the paired 95% interval for their MAE
        minus the model's is −0.6 to 2.6.
        """,
        model_answer="""
            On 800 new visits the model was out by 9 minutes on average (MAE), against 10 for
            our dispatchers and 21 for the baseline. Its lead over the dispatchers could be
            anything from −0.6 to 2.6 minutes, so that is too close to call. Its weak spot is
            the 80 boiler jobs, which run 40 minutes over, so allow extra time for them and
            compare again on more visits. I have kept them in because their times are correct
            and we still have to schedule them.
        """,
        rubric=(
            "Leads with the MAE of 9 minutes on all 800 visits, beside the dispatchers' 10.",
            "Says that the lead is too close to call, and not that the two are equal or that the model wins.",
            "Names boiler jobs as the weak segment, says that they overrun, and proposes an action.",
            "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
        ),
    ),
    Twist(
        """
        Before you write, you learn that this model was picked from 150 because it had the
        lowest MAE on these same 800 visits. Next month's visits have not been used for
        anything.
        """,
        model_answer="""
            On 800 visits the model was out by 9 minutes on average (MAE), against 21 for the
            baseline. Those visits also chose it from 150 models, so 9 is probably flattering,
            and I will score it once on next month's before we promise anything. Its weak spot
            is the 80 boiler jobs, which run 40 minutes over, so allow extra time for them. I
            have kept them in because their times are correct and we still have to schedule
            them.
        """,
        rubric=(
            "Gives the MAE of 9 minutes on all 800 visits, beside the baseline's 21.",
            "Warns that the rows which chose the model flatter it, and proposes one score on fresh visits.",
            "Names boiler jobs as the weak segment, says that they overrun, and proposes an action.",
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
        A repair firm predicts how long its engineers' visits will take. Each minute of error,
        either way, costs about the same. Here are the results on 800 visits that were not used
        in training.

        | In minutes | n | MAE | RMSE | Median miss | Mean residual |
        |:--|--:|--:|--:|--:|--:|
        | Baseline, all visits | 800 | 21 | 34 | 15 | +6 |
        | Model, all visits | 800 | 9 | 24 | 4 | +4 |
        | Model, boiler jobs | 80 | 45 | 73 | 20 | +40 |
        | Model, other jobs | 720 | 5 | 7 | 3 | 0 |

        The boiler times have been checked, and are correct. A colleague suggests dropping those
        jobs and reporting that "the typical miss is 5 minutes". Write three or four sentences
        for the operations manager instead: how good the model is, where it fails, what to do,
        and what you make of that suggestion.
    """,
    solution="""
        On 800 new visits the model was out by 9 minutes on average (MAE), against 21 for the
        baseline, and half of its estimates were within 4 minutes. Its weak spot is the 80 boiler
        jobs, which it misses by 45 minutes on average and which run 40 minutes over, against a
        5-minute average miss on other jobs. Allow extra time for boilers while we find out what
        the model lacks. I have kept them in the score because their times are correct and we
        still have to schedule them, so a figure without them would promise too much.
    """,
    rubric=[
        "Leads with the MAE of 9 minutes on all 800 visits, beside the baseline's 21.",
        "Adds a complementary figure, such as the median or RMSE, and doesn't call MAE typical.",
        "Names boiler jobs as the weak segment, says that they overrun, and proposes an action.",
        "Keeps the boiler jobs in, because their labels are right and they are part of the work.",
    ],
    twists=[_NEWS],
    hints=[
        "Which metric matches the cost of a miss? What is it compared with?",
        "The sign of the boiler jobs' mean residual tells the manager which way to adjust.",
        "What evidence would justify setting rows aside? Is there any here?",
    ],
    explanation="The manager gets a score to trust, its main exception, and something to do.",
)
