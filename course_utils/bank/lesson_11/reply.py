"""In words: what a band's headline coverage does not show."""

from course_utils.marking.kinds import Twist, Written, twists

_SITUATIONS = (
    Twist(
        "Ignore the distances. You learn that the margin and the table were both computed from the same "
        "deliveries that the models were trained on. Reply about that instead.",
        model_answer="""
            The 90% tells us little, because the edges and the margin were both fitted to those
            same rows. On new deliveries the band will probably cover less. I would
            find a conformal margin on deliveries that the models have not seen, and then measure
            coverage and width on a third, separate set before we promise anything.
        """,
        rubric=(
            "Says that coverage on training rows is too optimistic, so coverage on new rows will be lower.",
            "Proposes a conformal margin from rows that were not used in training.",
            "Asks for coverage to be measured on separate test rows.",
        ),
    ),
    Twist(
        "Reply to another of the manager's plans instead. She wants to use the same band, "
        "unchanged, in a new city with far worse traffic, “because conformal coverage is "
        "guaranteed”.",
        model_answer="""
            The guarantee holds only for deliveries that are exchangeable with the calibration ones,
            and those in another city are not. With worse traffic, more will arrive after the upper
            edge, and the band will give no warning. I would collect deliveries there, refit or at
            least recalibrate on them, and keep measuring coverage once it is in use.
        """,
        rubric=(
            "Says that the guarantee needs new rows to be like the calibration rows, and these are not.",
            "Expects coverage to fall, with deliveries arriving after the upper edge.",
            "Proposes recalibrating or refitting on the new city's deliveries, and measuring coverage.",
        ),
    ),
    Twist(
        "Reply to another of the manager's plans instead. Another company's 90% band covers 99% of the "
        "same deliveries, with a mean width of 70 minutes, and she wants it because 99 beats 90.",
        model_answer="""
            Any band can reach 99% by being wide enough, so coverage alone cannot choose. The other band
            promised 90%, and is five times as wide as ours, which is of little use to a customer
            waiting at home. I would compare the two by interval score at 90% on these same
            deliveries, where lower is better, and report coverage and width beside it.
        """,
        rubric=(
            "Says that any band can get high coverage by being wide.",
            "Points to the other band's width, or says that 99% is far above the promised level.",
            "Proposes the interval score, on the same rows and at the same level.",
        ),
    ),
    Twist(
        "Reply to another of the manager's plans instead. The model's MAE has a 95% confidence "
        "interval of 3.8 to 4.2 minutes, so she wants to quote each prediction ± 0.2 minutes.",
        model_answer="""
            That interval says how well we know the average error, and not where one delivery will
            fall. The average error is about 4 minutes, so ± 0.2 would cover very few, and
            more data would shrink it without making any delivery more punctual. Customers need a
            prediction interval like our band, whose coverage is measured on unseen deliveries.
        """,
        rubric=(
            "Says that the confidence interval is about the metric, and not about one delivery.",
            "Says that ± 0.2 would cover few deliveries, since the average error is about 4 minutes.",
            "Proposes a prediction interval, with its coverage measured on unseen rows.",
        ),
    ),
    Twist(
        "Reply to another of the manager's plans instead. To save data, she wants next month's "
        "margin found from just 10 deliveries, “because the guarantee holds at any size”.",
        model_answer="""
            With 10 deliveries the band still covers at least 90% on average, but that is an average
            over calibration sets, and we will have only one. Its margin would be the largest of ten
            numbers, so our band could cover under 80%, or be far too wide. I would keep many
            hundreds of deliveries for calibration, so that coverage is close to 90%.
        """,
        rubric=(
            "Says that the guarantee is an average over calibration sets.",
            "Says that one small set can give a band far from 90%.",
            "Proposes hundreds of calibration rows or more.",
        ),
    ),
    Twist(
        "Reply to another of the manager's plans instead. She wants to halve the width of every window, "
        "“because customers like narrow windows, and the level is still set to 90%”.",
        model_answer="""
            The level is only an aim, and halving the windows removes the guarantee. Far fewer than 90%
            of the parcels will arrive inside the narrower windows. If customers prefer narrow windows,
            I would choose a lower level, calibrate the band for it, and tell them that level. I would
            then measure coverage and width together on unseen deliveries.
        """,
        rubric=(
            "Says that the guarantee does not apply to a band that was narrowed after calibration.",
            "Expects coverage to fall well below 90%.",
            "Proposes a lower stated level or a better model, with coverage measured on unseen rows.",
        ),
    ),
)

REPLY = Written(
    "reply_about_coverage",
    title="Reply to the manager",
    section="What the guarantee leaves out",
    explorer="calibration_size",
    level=3,
    prompt="""
        A courier's 90% band, calibrated by the split conformal method, gives these results.

        | Deliveries | n | Coverage | Mean width, minutes |
        |:--|--:|--:|--:|
        | All | 2,000 | 90% | 14 |
        | Under 10 km | 1,600 | 95% | 13 |
        | 10 km or more | 400 | 70% | 18 |

        The manager wants to tell every customer, "Nine times in ten, your parcel will come within
        this window." In three or four sentences, say what is wrong with the reasoning, what is
        likely to happen, and what you would do.
    """,
    solution="""
        The 90% is an average over all deliveries, and conformal calibration promises nothing for
        any one kind of delivery. Customers 10 km or more away would find the window wrong three times in ten,
        and with 400 such deliveries that is not chance. I would find a separate margin for each
        distance from its own calibration rows, which should widen the windows of long deliveries
        and narrow the others. Then I would measure each group's coverage again on unseen deliveries.
    """,
    rubric=[
        "Says that the guarantee is an average over all rows, and not a promise for each segment.",
        "Says that long deliveries are covered only 70% of the time.",
        "Proposes a separate margin, or a better model, for the long deliveries.",
    ],
    hints=[
        "What is conformal coverage an average over, and what does it assume?",
        "Think of one customer who reads the promise. How often will it hold for her?",
    ],
    explanation="Say which customers a promise is for, and measure coverage on rows like theirs.",
    twists=[twists.one_of(*_SITUATIONS)],
)
