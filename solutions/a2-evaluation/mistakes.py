"""Plausible wrong answers to the evaluation assignment, and what each one misunderstands."""

from textclf_course.assignments.mistakes import Mistake

MISTAKES = [
    Mistake(
        "confusion_matrix",
        "rows and columns swapped",
        "Your matrix is the transpose of the right one. In this course a row is an actual class "
        "and a column is a predicted class.",
        see="evaluation-confusion-matrix",
        edits={"return matrix": "return matrix.T"},
    ),
    Mistake(
        "confusion_matrix",
        "labels sorted",
        "Your rows and columns are in sorted order. They must follow `labels` as given, or the "
        "caller will read each count as another class's.",
        see="evaluation-confusion-matrix",
        edits={"enumerate(labels)": "enumerate(sorted(labels))"},
    ),
    Mistake(
        "confusion_matrix",
        "absent classes dropped",
        "Your matrix has only the classes that occur in the data. Every class in `labels` gets a "
        "row and a column, even if they are all zeros.",
        see="evaluation-confusion-matrix",
        edits={"enumerate(labels)": "enumerate(k for k in labels if k in y_true + y_pred)"},
    ),
    Mistake(
        "confusion_matrix",
        "repeats counted once",
        "No entry of your matrix is above 1, so repeated pairs count once. That happens when you "
        "assign instead of adding, or use `+=` with index arrays, which NumPy applies once for "
        "each distinct position.",
        see="evaluation-confusion-matrix",
        edits={"+= 1": "= 1"},
    ),
    Mistake(
        "accuracy",
        "lists compared whole",
        "You give 0 unless every item is right, as when `==` compares two Python lists whole. "
        "Accuracy compares them item by item.",
        see="evaluation-accuracy",
        body="return float(np.mean(y_true == y_pred))",
    ),
    Mistake(
        "accuracy",
        "count, not share",
        "You return how many items are right. Accuracy divides that by the number of items.",
        see="evaluation-accuracy",
        edits={"right.mean()": "right.sum()"},
    ),
    Mistake(
        "accuracy",
        "percentage",
        "You return a percentage. Every metric here runs from 0 to 1.",
        see="evaluation-accuracy",
        edits={"right.mean()": "100 * right.mean()"},
    ),
    Mistake(
        "accuracy",
        "error rate",
        "You return the share of the items that are wrong. Accuracy is the share that are right.",
        see="evaluation-accuracy",
        edits={"==": "!="},
    ),
    Mistake(
        "outcome_counts",
        "FP and FN swapped",
        "Your false positives and false negatives have changed places. A false positive was "
        "wrongly predicted as the class, so it lies in the class's column; a false negative lies "
        "in its row.",
        see="evaluation-averages",
        edits={"return tp, fp, fn": "return tp, fn, fp"},
    ),
    Mistake(
        "outcome_counts",
        "diagonal counted as errors",
        "Your FP and FN are whole column and row totals. Those include the diagonal entry, which "
        "counts items that were predicted rightly.",
        see="evaluation-averages",
        edits={"(axis=0) - tp": "(axis=0)", "(axis=1) - tp": "(axis=1)"},
    ),
    Mistake(
        "precision_recall",
        "precision and recall swapped",
        "Your precision is the recall, and the reverse. Precision is a share of the items that "
        "were flagged, so its errors are the false positives. Recall is a share of the items that "
        "should have been.",
        see="evaluation-precision-recall",
        edits={"return precision, recall": "return recall, precision"},
    ),
    Mistake(
        "precision_recall",
        "0/0 gives NaN",
        "A class that is never predicted, or never occurs, gets NaN, as from 0 / 0. That would "
        "spoil any average; such a ratio counts as 0.",
        see="evaluation-precision-recall",
        body="return tp / (tp + fp), tp / (tp + fn)",
    ),
    Mistake(
        "precision_recall",
        "0/0 counted as 1",
        "You give a perfect score where the denominator is 0, which rewards a classifier for "
        "never predicting a class. Such a ratio counts as 0.",
        see="evaluation-precision-recall",
        edits={
            "return precision, recall": "return precision + (tp + fp == 0), recall + (tp + fn == 0)"
        },
    ),
    Mistake(
        "precision_recall",
        "small number added to denominators",
        "Your values are all slightly too low, as if a small number had been added to every "
        "denominator. Treat a denominator of 0 as a special case, and leave the others exact.",
        see="evaluation-precision-recall",
        body="return tp / (tp + fp + 1e-8), tp / (tp + fn + 1e-8)",
    ),
    Mistake(
        "f_measure",
        "beta not squared",
        "Your F1 is right, but you weight recall by β. The weight is β², in the numerator and in "
        "the denominator.",
        see="evaluation-f-beta",
        edits={"beta**2": "beta"},
    ),
    Mistake(
        "f_measure",
        "beta favours precision",
        "Your F-beta moves towards precision as β grows, and it should move towards recall. In "
        "the denominator, β² multiplies the precision.",
        see="evaluation-f-beta",
        edits={"weight * precision + recall": "precision + weight * recall"},
    ),
    Mistake(
        "f_measure",
        "beta scales the whole denominator",
        "You multiply the sum of precision and recall by β². Only the precision gets that factor; "
        "otherwise the two are still treated alike.",
        see="evaluation-f-beta",
        edits={"weight * precision + recall": "weight * (precision + recall)"},
    ),
    Mistake(
        "f_measure",
        "beta ignored",
        "You return F1 whatever β is. A β above 1 should pull the result towards recall, and a β "
        "below 1 towards precision.",
        see="evaluation-f-beta",
        edits={"beta**2": "1"},
    ),
    Mistake(
        "f_measure",
        "arithmetic mean",
        "You take the ordinary mean of precision and recall, which a classifier can push to one "
        "half by flagging everything. F-beta is a harmonic mean, and stays near the smaller "
        "value.",
        see="evaluation-f-beta",
        body="return (precision + recall) / 2",
    ),
    Mistake(
        "f_measure",
        "0/0 gives NaN",
        "Where precision and recall are both 0 you return NaN, as 0 / 0 does. F-beta is 0 there.",
        see="evaluation-f-beta",
        edits={"np.where(denominator == 0, np.inf, denominator)": "denominator"},
    ),
    Mistake(
        "micro_average",
        "macro instead of micro",
        "You average the classes' own scores, which is the macro average. The micro average adds "
        "up the counts first, so that large classes weigh more.",
        see="evaluation-averages",
        body="""
            p, r = tp / np.maximum(tp + fp, 1), tp / np.maximum(tp + fn, 1)
            f = (1 + beta**2) * p * r / np.maximum(beta**2 * p + r, 1e-300)
            return p.mean(), r.mean(), f.mean()
        """,
    ),
    Mistake(
        "micro_average",
        "all three assumed equal",
        "You return one number three times. Micro precision, recall and F-beta coincide only when "
        "each item has exactly one label; with several, the totals of FP and FN differ.",
        see="evaluation-averages",
        edits={"return precision, recall, f": "return precision, precision, precision"},
    ),
    Mistake(
        "micro_average",
        "beta ignored",
        "Your third value is micro F1 whatever β is.",
        see="evaluation-f-beta",
        edits={"tp, fp, fn = tp.sum()": "beta = 1\n    tp, fp, fn = tp.sum()"},
    ),
    Mistake(
        "micro_average",
        "0/0 gives NaN",
        "With no true positives at all you return NaN, as 0 / 0 does. Every such ratio counts as "
        "0.",
        see="evaluation-precision-recall",
        edits={"if tp == 0:": "if False:"},
    ),
    Mistake(
        "macro_average",
        "F of macro precision and recall",
        "You put macro precision and macro recall into the F formula. Macro F is the mean of the "
        "classes' own F scores, which is lower when classes fail in different ways.",
        see="evaluation-averages",
        body="""
            p, r = np.mean(tp / np.maximum(tp + fp, 1)), np.mean(tp / np.maximum(tp + fn, 1))
            return p, r, (1 + beta**2) * p * r / (beta**2 * p + r)
        """,
    ),
    Mistake(
        "macro_average",
        "weighted by class size",
        "You weight each class by its number of items, which is scikit-learn's weighted average. "
        "The macro average gives a rare class the same say as a common one.",
        see="evaluation-averages",
        edits={
            "precision.mean()": "np.average(precision, weights=tp + fn)",
            "recall.mean()": "np.average(recall, weights=tp + fn)",
            "f.mean()": "np.average(f, weights=tp + fn)",
        },
    ),
    Mistake(
        "macro_average",
        "undefined scores left out",
        "You leave a class out of a mean where its ratio is 0/0, so a classifier gains by "
        "ignoring a hard class. That class scores 0 and stays in.",
        see="evaluation-averages",
        body="""
            p, r = tp / (tp + fp), tp / (tp + fn)
            f = (1 + beta**2) * p * r / (beta**2 * p + r)
            return np.nanmean(p), np.nanmean(r), np.nanmean(f)
        """,
    ),
    Mistake(
        "threshold_sweep",
        "score equal to threshold not flagged",
        "You flag only scores strictly above the threshold. A score equal to it is flagged too.",
        see="evaluation-thresholds",
        edits={">=": ">"},
    ),
    Mistake(
        "threshold_sweep",
        "thresholds sorted",
        "Your results are in order of increasing threshold. Entry i must belong to "
        "`thresholds[i]`, whatever their order.",
        see="evaluation-thresholds",
        edits={"thresholds[:, None]": "np.sort(thresholds)[:, None]"},
    ),
    Mistake(
        "threshold_sweep",
        "0/0 gives NaN",
        "A threshold above every score flags nothing, and you return NaN, as 0 / 0 does. The "
        "precision is 0 there.",
        see="evaluation-precision-recall",
        edits={"np.maximum(flagged.sum(axis=1), 1)": "flagged.sum(axis=1)"},
    ),
    Mistake(
        "threshold_sweep",
        "precision 1 when nothing is flagged",
        "You give a precision of 1 where nothing is flagged, as scikit-learn does at the end of "
        "its curve. In this course a ratio whose denominator is 0 counts as 0.",
        see="evaluation-precision-recall",
        edits={"return precision, recall": "return precision + ~flagged.any(axis=1), recall"},
    ),
    Mistake(
        "threshold_sweep",
        "recall divided by all items",
        "Your recall divides by the number of items. It is a share of the actual positives only.",
        see="evaluation-precision-recall",
        edits={"y_true.sum()": "len(y_true)"},
    ),
    Mistake(
        "best_threshold",
        "score equal to threshold not flagged",
        "Your threshold is one step too low, as when only scores strictly above it are flagged. "
        "The item whose score is the threshold is flagged too.",
        see="evaluation-thresholds",
        edits={">=": ">"},
    ),
    Mistake(
        "best_threshold",
        "lowest of tied thresholds",
        "When thresholds give the same F-beta you return the lowest, as `argmax` does if the "
        "candidates are in rising order. The exercise asks for the highest.",
        see="evaluation-thresholds",
        edits={"np.flip(np.unique(scores))": "np.unique(scores)"},
    ),
    Mistake(
        "best_threshold",
        "beta ignored",
        "You maximise F1 whatever β is. The best threshold should fall as β grows, since misses "
        "become dearer.",
        see="evaluation-f-beta",
        edits={"beta**2 * ": ""},
    ),
    Mistake(
        "best_threshold",
        "returns the F-beta",
        "You return the best F-beta itself. The exercise asks for the threshold that achieves it.",
        see="evaluation-thresholds",
        edits={"candidates[np.argmax(f)]": "(1 + beta**2) * f.max()"},
    ),
    Mistake(
        "best_threshold",
        "equal scores split",
        "Your threshold is not the best when scores repeat, as when a search moves one item at a "
        "time and stops between two with the same score. No threshold can do that: they are "
        "flagged together.",
        see="evaluation-thresholds",
        body="""
            order = np.argsort(-scores, kind="stable")
            tp, flags = np.cumsum(y_true[order]), np.arange(1, len(order) + 1)
            return scores[order][np.argmax(tp / (beta**2 * y_true.sum() + flags))]
        """,
    ),
    Mistake(
        "roc_auc",
        "ties count nothing",
        "A tied pair earns nothing in your sum. It earns one half, so that a constant score gets "
        "the AUC of guessing.",
        see="evaluation-roc",
        edits={" + 0.5 * (gaps == 0)": ""},
    ),
    Mistake(
        "roc_auc",
        "ties count fully",
        "A tied pair earns 1 in your sum, so a constant score would look perfect. A tie earns one "
        "half.",
        see="evaluation-roc",
        edits={"0.5 *": "1.0 *"},
    ),
    Mistake(
        "roc_auc",
        "ranking reversed",
        "You return one minus the AUC. A pair is in the right order when the positive item has "
        "the higher score.",
        see="evaluation-roc",
        edits={"gaps > 0": "gaps < 0"},
    ),
    Mistake(
        "roc_auc",
        "never below one half",
        "You turn an AUC below 0.5 into one above it. That hides a classifier which ranks the "
        "classes the wrong way round.",
        see="evaluation-roc",
        edits={"return credit.mean()": "return max(credit.mean(), 1 - credit.mean())"},
    ),
    Mistake(
        "roc_auc",
        "scores thresholded first",
        "You turn the scores into predictions at 0.5 first, which leaves one point of the ROC "
        "curve. AUC compares the scores themselves.",
        see="evaluation-roc",
        edits={"gaps = scores": "scores = 1.0 * (scores >= 0.5)\n    gaps = scores"},
    ),
    Mistake(
        "assign_folds",
        "not stratified",
        "You deal the items in their original order, without lining them up by class, so one fold "
        "may get most of a rare class.",
        see="evaluation-cross-validation",
        body="return np.arange(len(labels)) % n_folds",
    ),
    Mistake(
        "assign_folds",
        "each class restarts at fold 0",
        "You start again at fold 0 for each class, so the first folds collect every class's "
        "leftovers and grow larger. Carry on from where the last class ended.",
        see="evaluation-cross-validation",
        body="return [labels[:i].count(y) % n_folds for i, y in enumerate(labels)]",
    ),
    Mistake(
        "assign_folds",
        "permutation applied backwards",
        "The folds go to the wrong items, as when the dealt folds are indexed by the sorted "
        "order. That order says which item stands at each place in the line, not at which place "
        "each item stands.",
        see="evaluation-cross-validation",
        edits={"folds[line] = np.arange(len(labels)) % n_folds": "folds = line % n_folds"},
    ),
    Mistake(
        "assign_folds",
        "classes in first-seen order",
        "You line the classes up in the order in which they first appear. The exercise asks for "
        "sorted order.",
        see="evaluation-cross-validation",
        edits={"np.argsort(labels,": "np.argsort([labels.index(y) for y in labels],"},
    ),
    Mistake(
        "assign_folds",
        "unstable sort",
        "Your classes are spread evenly, but the items of a class have lost their original order, "
        "as they can under NumPy's default sort. A stable sort keeps equal items in order.",
        see="evaluation-cross-validation",
        edits={', kind="stable"': ""},
    ),
]
