"""Reply to a colleague who deleted the worst rows."""

from course_utils.marking.kinds import Twist, Written, twists

_SEQUELS = [
    Twist(
        "The colleague adds: “I checked those four against the contracts. Each price was typed with "
        "an extra zero, and I have the true prices.” Use this fact in your reply.",
        model_answer="""
            The RMSE of 65 thousand mostly measures four typing mistakes, so it is unfair to the
            model. But 33 thousand is not the answer either: we know the true prices, so correct the
            four rows and score all 3,000 again. We found these only because their errors were large,
            so check the other prices against the contracts too, at least on a sample. Then report the
            new scores, and say what was corrected.
        """,
        rubric=(
            "Says that the 65 thousand mostly reflects bad records, not the model.",
            "Corrects the four prices and scores again, instead of deleting the rows.",
            "Proposes checking other rows too, and not only those with large errors.",
            "Reports the correction along with the new scores.",
        ),
    ),
    Twist(
        "The colleague adds: “All four are above 4,000 square feet, and we have always sent such "
        "houses to a human expert. Eleven more of that size are still in my data.” Use this fact "
        "in your reply.",
        model_answer="""
            Those four cause most of the squared error, and they are outside the model's job. That
            is a good reason to leave them out, since size is known beforehand and the rule is older
            than these errors. But it applies to all fifteen large houses, not just the four with
            large errors, so 33 thousand is not the right score.
            Score the 2,985 others, say that the
            result is for houses up to 4,000 square feet, and give the large ones' score separately.
        """,
        rubric=(
            "Accepts excluding by size, because size is known before the sale and was already the rule.",
            "Applies the rule to all fifteen large houses, whatever their errors.",
            "Asks for a new score on the remaining sales, in place of the 33 thousand.",
            "States the range of houses that the reported score covers.",
        ),
    ),
    Twist(
        "The colleague adds: “I have already investigated the four. The prices are right, nothing "
        "that we record makes them different, and one huge error could lose us a client.” Use this fact "
        "in your reply.",
        model_answer="""
            Then these are real failures of the model, and we should expect more of them: about one
            sale in 750 so far. We cannot identify such houses in advance, so there is no segment to
            exclude, and 33 thousand is a score that we would never get in use. Huge errors are
            expensive for us, so report the RMSE of 65 thousand first, with the MAE and the four
            errors beside it. Next, look for a feature that we do not yet record, or ask a person to
            check each prediction before a client sees it.
        """,
        rubric=(
            "Concludes that the four are real failures of the model, which will happen again.",
            "Says that no segment can exclude them, as nothing known in advance identifies them.",
            "Reports the full RMSE of 65 thousand first, because huge errors are expensive.",
            "Proposes a better model or a human check, and not the same investigation again.",
        ),
    ),
    Twist(
        "The colleague adds: “The model that we use now has an RMSE of 40 thousand on all 3,000 "
        "sales, so I plan to say that mine is better.” Use this fact in your reply.",
        model_answer="""
            The 33 and the 40 come from different rows, so they can't be compared. On the same 3,000
            sales yours has 65 thousand against 40, and is worse on RMSE. Dropping your four worst rows
            from both would not be fair either, since they were picked by your model's errors. See
            how the present model does on those four, and compare the MAEs too: yours may be better
            on ordinary houses, and have one weakness that we can fix.
        """,
        rubric=(
            "Says that scores on different rows cannot be compared.",
            "Concludes that on the same rows the new model is worse on RMSE, 65 against 40.",
            "Says that rows picked by one model's errors make the comparison unfair in its favour.",
            "Proposes comparing both models on the four sales, or on MAE or a known segment.",
        ),
    ),
    Twist(
        "The colleague adds: “Our contract charges us the same for every dollar of error, on any "
        "house. Without the four, MAE is 22 thousand.” Use this fact in your reply.",
        model_answer="""
            With that contract our cost follows the MAE, so MAE should be the main metric, and not
            either RMSE. Removing the four halves the RMSE, but it moves the MAE only from 24
            to 22 thousand, since it doesn't square them. We pay for those errors too, so report 24
            thousand, on all 3,000 sales. We should investigate the four, but over nine tenths of our
            cost comes from the other sales, and that is where to improve.
        """,
        rubric=(
            "Chooses MAE as the main metric, because it matches the contract.",
            "Explains why the four move RMSE far more than MAE.",
            "Reports 24 thousand on all the sales, and not 22.",
            "Notes that most of the cost lies in the ordinary sales.",
        ),
    ),
]
REPLY_ABOUT_OUTLIERS = Written(
    "reply_about_outliers",
    title="Reply to a colleague",
    section="The extreme sales",
    explorer="fifth_house",
    level=2,
    prompt="""
        A colleague writes: "Our house-price model had an MAE of 24 thousand dollars and an RMSE
        of 65 thousand, on 3,000 sales. I deleted the four sales with the largest errors, and RMSE
        fell to 33 thousand. Shall I report that?" Reply in three to five sentences: what the
        numbers show, what you think of the deletion, and what to do next.

        In Python, three quotation marks start and end a text that has several lines. An `r` before
        them keeps the text exactly as you type it.
    """,
    solution="""
        Four sales in 3,000 caused about three quarters of the squared error, so the RMSE
        mostly measures those four. Please do not report 33 thousand: we chose those rows by their
        errors, which we can't know in advance, so the model won't do that well in use. Let's
        look at the four, to see whether they are recording mistakes, unusual sales or houses that
        the model can't handle. If something known before the sale identifies them, such as size, we can
        score that segment separately and say that the model is not for it. Either way, we should
        report the scores on all the rows too, with any exclusion and its reason.
    """,
    rubric=[
        "Says that a few rows dominate the squared error, and so the RMSE.",
        "Rejects deleting rows because of their errors, since the score is then too optimistic.",
        "Proposes checking whether the rows are bad data, unusual houses or failures of the model.",
        "Segments only by something known beforehand, or reports the full score as well.",
    ],
    twists=[twists.one_of(*_SEQUELS)],
    hints=[
        "Could you have identified those four sales before they were sold?",
        "Think of two different reasons for a huge residual. Do they need the same action?",
    ],
    explanation="You may exclude a row for a stated reason. A large error alone is not such a reason.",
)
