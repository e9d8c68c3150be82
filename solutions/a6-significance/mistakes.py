"""Plausible wrong answers to the significance assignment."""

from textclf_course.assignments.mistakes import Mistake

MISTAKES = [
    Mistake(
        "draw_resamples",
        "drawn without replacement",
        "Each of your rows is the whole test set in a new order, so every resample would get the "
        "same score. The scatter comes from drawing with replacement.",
        see="bootstrap-resampling",
        body="""
            rng = np.random.default_rng(seed)
            return np.array([rng.permutation(n_items) for _ in range(n_resamples)])
        """,
    ),
    Mistake(
        "draw_resamples",
        "the last item is never drawn",
        "Your draws stop one short of the last position, as when 1 is taken from an upper limit "
        "that is already exclusive.",
        see="bootstrap-resampling",
        edits={"0, n_items, size": "0, n_items - 1, size"},
    ),
    Mistake(
        "draw_resamples",
        "reseeded for every row",
        "All your rows are the same, as happens when the generator is seeded again for each. "
        "Seed it once, and let it run on.",
        see="bootstrap-resampling",
        body="""
            generators = [np.random.default_rng(seed) for _ in range(n_resamples)]
            return np.array([rng.integers(0, n_items, n_items) for rng in generators])
        """,
    ),
    Mistake(
        "draw_resamples",
        "rows and columns exchanged",
        "Your array is N x R. Each row should be one resample, as long as the test set.",
        see="bootstrap-resampling",
        edits={"(n_resamples, n_items)": "(n_items, n_resamples)"},
    ),
    Mistake(
        "bootstrap_scores",
        "only the predictions are resampled",
        "You resampled the predictions and left the labels in place, so each prediction meets "
        "another item's label. The same positions must index both.",
        see="bootstrap-resampling",
        edits={"y_true[row]": "y_true"},
    ),
    Mistake(
        "bootstrap_scores",
        "repeated items count once",
        "You scored each distinct item once. An item that is drawn three times counts three "
        "times; that is how a resample stands in for a new test set of the same size.",
        see="bootstrap-resampling",
        edits={"in resamples": "in map(np.unique, resamples)"},
    ),
    Mistake(
        "bootstrap_scores",
        "the metric is ignored",
        "You return accuracy whatever the metric. Macro F1 is not a mean over items, so it has "
        "to be computed afresh on each resample.",
        see="bootstrap-resampling",
        edits={"y_pred[row], metric": 'y_pred[row], "accuracy"'},
    ),
    Mistake(
        "percentile_interval",
        "the whole remainder cut from each end",
        "You cut 1 - confidence from each end, which turns a 95% interval into a 90% one. The "
        "two ends share it.",
        see="bootstrap-percentile-interval",
        edits={"(1 - confidence) / 2": "1 - confidence"},
    ),
    Mistake(
        "percentile_interval",
        "fractions given to percentile",
        "Both your ends lie among the very lowest values, as when fractions are given to "
        "np.percentile. It counts from 0 to 100, and np.quantile from 0 to 1.",
        see="bootstrap-percentile-interval",
        edits={"np.quantile": "np.percentile"},
    ),
    Mistake(
        "percentile_interval",
        "a normal interval",
        "You returned the mean plus or minus a multiple of the standard deviation. The "
        "percentile interval reads its ends from the values, so it can be lopsided.",
        see="bootstrap-percentile-interval",
        body=(
            "z = scipy.stats.norm.ppf((1 + confidence) / 2)\n"
            "return values.mean() - z * values.std(), values.mean() + z * values.std()"
        ),
    ),
    Mistake(
        "percentile_interval",
        "always 95%",
        "Your interval is the 95% one, whatever confidence is asked for.",
        see="bootstrap-percentile-interval",
        edits={"(1 - confidence) / 2": "0.025"},
    ),
    Mistake(
        "bootstrap_differences",
        "B minus A",
        "Your signs are reversed. A difference is A's score minus B's, so that it is positive "
        "when A is ahead.",
        see="bootstrap-paired",
        edits={"scores_a - scores_b": "scores_b - scores_a"},
    ),
    Mistake(
        "bootstrap_differences",
        "absolute differences",
        "You dropped the signs. They say who is ahead on each resample, and without them an "
        "interval could never reach below 0.",
        see="bootstrap-paired",
        edits={"scores_a - scores_b": "np.abs(scores_a - scores_b)"},
    ),
    Mistake(
        "bootstrap_differences",
        "differences in accuracy whatever the metric",
        "You return differences in accuracy even when macro F1 is asked for. Pass `metric` on, "
        "here and in any function that you call.",
        see="bootstrap-paired",
        edits={
            "pred_a[row], metric": 'pred_a[row], "accuracy"',
            "pred_b[row], metric": 'pred_b[row], "accuracy"',
        },
    ),
    Mistake(
        "bootstrap_differences",
        "only A is resampled",
        "You scored B on the whole test set. Both systems must meet the same resample, so that "
        "the luck they share cancels.",
        see="bootstrap-paired",
        edits={"score(y_true[row], pred_b[row], metric)": "score(y_true, pred_b, metric)"},
    ),
    Mistake(
        "bootstrap_differences",
        "the pairing is lost",
        "You set A on one resample against B on another, as when each system's scores are sorted "
        "first. Subtract within each resample.",
        see="significance-overlap",
        edits={"scores_a - scores_b": "np.sort(scores_a) - np.sort(scores_b)"},
    ),
    Mistake(
        "swapped_differences",
        "swaps pile up",
        "Your first row is right, but each later one starts from the predictions as the row "
        "before left them. Every row starts from the originals.",
        see="significance-randomisation",
        edits={"differences.append": "pred_a, pred_b = a, b\n        differences.append"},
    ),
    Mistake(
        "swapped_differences",
        "half a swap",
        "A takes B's predictions, but B does not get A's. This happens when A is overwritten "
        "first and B is then filled from the new A.",
        see="significance-randomisation",
        edits={"np.where(swap, pred_a, pred_b)": "np.where(swap, a, pred_b)"},
    ),
    Mistake(
        "swapped_differences",
        "swapped where False",
        "Your signs are reversed, as when the predictions are exchanged where the row is False, "
        "or A is subtracted from B.",
        see="significance-randomisation",
        edits={"in swaps": "in ~swaps"},
    ),
    Mistake(
        "swapped_differences",
        "absolute differences",
        "You dropped the signs. Keep them: a one-sided test needs to know who is ahead after "
        "each swap.",
        see="significance-randomisation",
        edits={"np.array(differences)": "np.abs(differences)"},
    ),
    Mistake(
        "resampled_p_value",
        "p can be zero",
        "You returned r / R, which can be 0. The observed arrangement is one more draw under the "
        "null hypothesis, and it counts above and below the line.",
        see="significance-randomisation",
        edits={"(extreme + 1) / (len(null_differences) + 1)": "extreme / len(null_differences)"},
    ),
    Mistake(
        "resampled_p_value",
        "one added above the line only",
        "You added the observed arrangement to the extreme draws but not to the total, so your "
        "p-value can exceed 1.",
        see="significance-randomisation",
        edits={"(len(null_differences) + 1)": "len(null_differences)"},
    ),
    Mistake(
        "resampled_p_value",
        "ties are not extreme",
        "You counted only differences that are strictly more extreme. The question is 'at least "
        "as large', and leaving out ties makes p too small.",
        see="significance-randomisation",
        edits={">= -1e-12": "> 0"},
    ),
    Mistake(
        "resampled_p_value",
        "no tolerance for ties",
        "You miss ties that differ in the last bit, such as 0.3 - 0.2 and 0.8 - 0.7. Allow the "
        "tolerance that the exercise gives.",
        see="significance-randomisation",
        edits={">= -1e-12": ">= 0"},
    ),
    Mistake(
        "resampled_p_value",
        "two-sided counts one tail",
        "Your two-sided test counts only large leads for A. A lead of the same size for B is "
        "just as extreme.",
        see="significance-p-value",
        edits={"np.abs(null_differences) - abs(observed)": "null_differences - observed"},
    ),
    Mistake(
        "resampled_p_value",
        "one-sided p doubled",
        "For the two-sided test you double the smaller one-sided p-value. That is another "
        "convention. Here, count the differences that are at least as far from 0 as the "
        "observed one, on either side.",
        see="significance-p-value",
        body="""
            def tail(excess):
                return (np.sum(excess >= -1e-12) + 1) / (len(excess) + 1)

            greater, less = tail(null_differences - observed), tail(observed - null_differences)
            both = min(1.0, 2 * min(greater, less))
            return {"greater": greater, "less": less}.get(alternative, both)
        """,
    ),
    Mistake(
        "resampled_p_value",
        "the observed difference keeps its sign",
        "When B is ahead you count every draw as extreme, as when sizes are compared with a "
        "negative number. Take the size of the observed difference too.",
        see="significance-p-value",
        edits={"- abs(observed)": "- observed"},
    ),
    Mistake(
        "resampled_p_value",
        "the other side of the count",
        "You counted the draws that are less extreme, as if p were our confidence in the result. "
        "It is the chance of so large a difference under the null hypothesis, so strong evidence "
        "makes it small.",
        see="significance-p-value",
        edits={">= -1e-12": "< -1e-12"},
    ),
    Mistake(
        "bootstrap_p_value",
        "the differences are not shifted",
        "Your p-value is the one given by differences that are not shifted. They scatter around "
        "the observed one, so about half exceed it however strong the evidence is. Move them to 0 "
        "first.",
        see="significance-paired-bootstrap",
        edits={"differences - observed": "differences"},
    ),
    Mistake(
        "bootstrap_p_value",
        "shifted by the resamples' mean",
        "Your p-value is the one given by subtracting the mean of the resamples. That is close to "
        "the observed difference, but the exercise asks for the observed difference itself, which "
        "is the truth in the world that they were drawn from.",
        see="significance-paired-bootstrap",
        edits={"differences - observed": "differences - differences.mean()"},
    ),
    Mistake(
        "bootstrap_p_value",
        "one-sided",
        "You counted only resamples beyond twice the observed difference, which is the one-sided "
        "test. Those as far away on the other side count too.",
        see="significance-paired-bootstrap",
        edits={'"two-sided")': '"greater")'},
    ),
    Mistake(
        "agreement_table",
        "A and B exchanged",
        "Your table is transposed. The items that only A gets right go top right.",
        see="significance-mcnemar",
        edits={"only_a, only_b =": "only_b, only_a ="},
    ),
    Mistake(
        "agreement_table",
        "different predictions taken for one being right",
        "You credit B whenever A is wrong and B says something else. With three or more classes, "
        "both can be wrong in different ways.",
        see="significance-mcnemar",
        edits={
            "pred_b == y_true": "np.where(pred_a == pred_b, pred_a == y_true, pred_a != y_true)"
        },
    ),
    Mistake(
        "agreement_table",
        "predictions tabulated without the labels",
        "You sorted the items by what each system predicted. The table sorts them by whether "
        "each system is right.",
        see="significance-mcnemar",
        edits={"pred_a == y_true, pred_b == y_true": "pred_a == 1, pred_b == 1"},
    ),
    Mistake(
        "mcnemar_p_value",
        "one tail only",
        "Your p-value is half of the right one. A split as uneven in the other system's favour "
        "is just as extreme.",
        see="significance-mcnemar",
        edits={"2 * tail": "tail"},
    ),
    Mistake(
        "mcnemar_p_value",
        "the observed split is left out",
        "Your tail is one term short, as when range() leaves out its end. The split that was "
        "observed is 'at least as extreme' too.",
        see="significance-mcnemar",
        edits={"fewer + 1": "fewer"},
    ),
    Mistake(
        "mcnemar_p_value",
        "p above 1",
        "On a draw the two tails overlap, and doubling one gives more than 1. Cap the result.",
        see="significance-mcnemar",
        edits={"min(1.0, 2 * tail)": "2 * tail"},
    ),
    Mistake(
        "mcnemar_p_value",
        "assumes that A is ahead",
        "When B is ahead you take the larger tail, as when the sum always runs up to B's count. "
        "Use the smaller tail, whichever system it belongs to.",
        see="significance-mcnemar",
        edits={"min(only_a, only_b)": "only_b"},
    ),
    Mistake(
        "mcnemar_p_value",
        "the chance of this split alone",
        "You gave the chance of exactly this split. A p-value adds in every split that is more "
        "uneven as well.",
        see="significance-p-value",
        edits={"range(fewer + 1)": "[fewer]"},
    ),
    Mistake(
        "paired_t_test",
        "standard deviation divided by n",
        "Your t is a little too large, as when the variance divides by n, which NumPy's std does "
        "unless told otherwise. The test needs n - 1.",
        see="significance-t-test",
        edits={"ddof=1": "ddof=0"},
    ),
    Mistake(
        "paired_t_test",
        "an unpaired test",
        "You measured the spread of each system's scores separately, which throws the pairing "
        "away. It is the spread of the differences that matters.",
        see="significance-overlap",
        edits={"d.std(ddof=1)": "math.sqrt(scores_a.var(ddof=1) + scores_b.var(ddof=1))"},
    ),
    Mistake(
        "paired_t_test",
        "one tail only",
        "Your t is right, but your p-value is the area in one tail. A two-sided test counts both.",
        see="significance-t-test",
        edits={"2 * scipy": "scipy"},
    ),
    Mistake(
        "paired_t_test",
        "p above 1 for negative t",
        "When B is ahead you double the area to the right of a negative t, which is more than a "
        "half. The tails lie beyond the size of t.",
        see="significance-t-test",
        edits={"abs(t)": "t"},
    ),
    Mistake(
        "paired_t_test",
        "n degrees of freedom",
        "Your t is right, but your p-value uses n degrees of freedom. One is spent on estimating "
        "the mean.",
        see="significance-t-test",
        edits={"n - 1)": "n)"},
    ),
    Mistake(
        "holm",
        "Bonferroni's correction",
        "You multiplied every p-value by M, which is Bonferroni's correction. Holm's multiplier "
        "falls by one at each step, and so finds more.",
        see="significance-many-datasets",
        body="return np.minimum(len(p_values) * p_values, 1.0)",
    ),
    Mistake(
        "holm",
        "no running maximum",
        "One of your results is below that of a smaller p-value, so weaker evidence could pass "
        "where stronger evidence failed. Raise each to the largest so far.",
        see="significance-many-datasets",
        edits={"np.maximum.accumulate(scaled)": "scaled"},
    ),
    Mistake(
        "holm",
        "raised by the neighbour only",
        "You compare each scaled value only with the scaled value just before it. A large one "
        "must raise every later one too, so carry the largest so far.",
        see="significance-many-datasets",
        edits={"np.maximum.accumulate(scaled)": "np.maximum(scaled, np.r_[0, scaled[:-1]])"},
    ),
    Mistake(
        "holm",
        "left in sorted order",
        "Your values are right but still sorted, so they no longer line up with their tests.",
        see="significance-many-datasets",
        edits={"[np.argsort(order)]": ""},
    ),
    Mistake(
        "holm",
        "sorted twice",
        "Your values are right but in the wrong places, as when they are indexed by the sorting "
        "order again. Undoing a sort takes the inverse permutation.",
        see="significance-many-datasets",
        edits={"[np.argsort(order)]": "[order]"},
    ),
    Mistake(
        "holm",
        "not capped at 1",
        "An adjusted p-value is still a probability, so it stops at 1.",
        see="significance-many-datasets",
        edits={"np.minimum(rising, 1.0)": "rising"},
    ),
    Mistake(
        "reporting_sentence",
        "p = 0.000",
        "You print tiny p-values as they round, which can read as p = 0.000. No test shows that "
        "luck is impossible: write that p is below 0.001.",
        see="significance-reporting",
        edits={'"p < 0.001" if p_value < 0.001 else ': ""},
    ),
    Mistake(
        "reporting_sentence",
        "0.05 is not significant",
        "A p-value equal to the level is significant. The rule is 'at most'.",
        see="significance-p-value",
        edits={"<= 0.05": "< 0.05"},
    ),
    Mistake(
        "reporting_sentence",
        "judged after rounding",
        "You call 0.0504 significant, as when the p-value is rounded before it is compared with "
        "the level. Round only what you print.",
        see="significance-reporting",
        edits={"p_value <= 0.05": "round(p_value, 3) <= 0.05"},
    ),
    Mistake(
        "reporting_sentence",
        "judged by the interval",
        "You call a difference significant when its interval leaves out 0. The interval and the "
        "test can disagree, and the sentence reports the test: go by `p_value`.",
        see="significance-reporting",
        edits={"if p_value <= 0.05": "if low > 0 or high < 0"},
    ),
    Mistake(
        "reporting_sentence",
        "the difference loses its sign",
        "You report the size of the difference, so a loss reads as a gain and disagrees with its "
        "own interval.",
        see="significance-reporting",
        edits={"{score_a - score_b:": "{abs(score_a - score_b):"},
    ),
]
