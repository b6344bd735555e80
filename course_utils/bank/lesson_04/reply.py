"""Reply to a colleague who deleted the worst rows."""

from course_utils.marking.kinds import Twist, Written, twists

_SEQUELS = [
    Twist(
        "The colleague adds: “I checked those four against the deeds. Each price was typed with "
        "an extra zero, and I have the true prices.” Take that into account.",
        model_answer="""
            The RMSE of 65 thousand mostly measures four typing errors, so it is unfair to the
            model. But 33 thousand is not the answer either: we know the true prices, so correct the
            four rows and score all 3,000 again. We found these only because the model missed them,
            so check the other prices against the deeds too, at least on a sample. Then report the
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
        "houses to a valuer. Eleven more of that size are still in my data.” Take that into "
        "account.",
        model_answer="""
            Those four cause most of the squared error, and they are outside the model's job. That
            is a good reason to leave them out, since size is known beforehand and the rule is older
            than these errors. But it applies to all fifteen large houses, not just the four that
            went badly, so 33 thousand is not yet the number. Score the 2,985 others, say that the
            result is for houses up to 4,000 square feet, and give the large ones' score separately.
        """,
        rubric=(
            "Accepts size as a reason to exclude, because it is known beforehand and sets the job.",
            "Applies the rule to all fifteen large houses, whatever their errors.",
            "Asks for a new score on the remaining sales, in place of the 33 thousand.",
            "States the range of houses that the reported score covers.",
        ),
    ),
    Twist(
        "The colleague adds: “I have already looked into the four. The prices are right, nothing "
        "that we record marks them out, and one huge miss could lose us a client.” Take that into "
        "account.",
        model_answer="""
            Then these are real failures of the model, and we should expect more of them: about one
            sale in 750 so far. We can't pick such houses out in advance, so there is no segment to
            set aside, and 33 thousand is a score that we would never get in use. Since huge misses
            are what cost us, lead with the RMSE of 65 thousand, and give the MAE and the four
            misses beside it. Next, look for a predictor that we don't yet record, or have a person
            check valuations before they go out.
        """,
        rubric=(
            "Concludes that the four are real failures of the model, which will recur.",
            "Says that no segment can exclude them, as nothing known beforehand marks them out.",
            "Leads with the full RMSE of 65 thousand, because huge misses are costly.",
            "Proposes a better model or a safeguard, and not the same inquiry again.",
        ),
    ),
    Twist(
        "The colleague adds: “The model that we use now has an RMSE of 40 thousand on all 3,000 "
        "sales, so I plan to say that mine beats it.” Take that into account.",
        model_answer="""
            The 33 and the 40 come from different rows, so they can't be compared. On the same 3,000
            sales yours has 65 thousand against 40, and loses on RMSE. Dropping your four worst rows
            from both would not be fair either, since they were picked by your model's errors. See
            how the present model does on those four, and compare the MAEs too: yours may be better
            on ordinary houses, and have one weakness that we can mend.
        """,
        rubric=(
            "Says that scores on different rows cannot be compared.",
            "Concludes that on the same rows the new model loses on RMSE, 65 against 40.",
            "Says that rows picked by one model's errors tilt the comparison towards that model.",
            "Proposes comparing both models on the four sales, or on MAE or a known segment.",
        ),
    ),
    Twist(
        "The colleague adds: “Our contract charges us the same for every dollar of a miss, on any "
        "house. Without the four, MAE is 22 thousand.” Take that into account.",
        model_answer="""
            With that contract our cost follows the MAE, so MAE should be the headline, and not
            either RMSE. Removing the four halves the RMSE, but it moves the MAE only from 24
            to 22 thousand, since it doesn't square them. We pay for those misses too, so report 24
            thousand, on all 3,000 sales. The four are worth a look, but over nine tenths of our
            cost comes from the other sales, and that is where to improve.
        """,
        rubric=(
            "Chooses MAE as the headline, because it matches the contract.",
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
    """,
    solution="""
        Four sales in 3,000 caused about three quarters of the squared error, so the RMSE is
        mostly a report on them. Please don't report 33 thousand: those rows were picked by their
        errors, which we can't know in advance, so the model won't do that well in use. Let's
        look at the four, to see whether they are recording mistakes, unusual sales or houses that
        the model can't handle. If something known beforehand marks them out, such as size, we can
        score that segment separately and say that the model is not for it. Either way, we should
        report the scores on all the rows too, with any exclusion and its reason.
    """,
    rubric=[
        "Says that a few rows dominate the squared error, and so the RMSE.",
        "Rejects deleting rows because of their errors, since that flatters the score.",
        "Proposes finding out whether the rows are bad data, out of scope or model failures.",
        "Segments only by something known beforehand, or reports the full score as well.",
    ],
    twists=[twists.one_of(*_SEQUELS)],
    hints=[
        "Could you have picked out those four sales before they were sold?",
        "Think of two different reasons for a huge residual. Do they call for the same action?",
    ],
    explanation="A row can be ruled out for a stated reason. A large error is not such a reason.",
)
