"""Plausible wrong answers to a8-project, each with what it misunderstands."""

from textclf_course.assignments.mistakes import Mistake

CHARACTERS = "own-data-characters"
TWINS = "own-data-twins"
GROUPS = "own-data-groups"
WEIGHTS = "own-data-weights"
CALIBRATION = "trust-calibration"
TEMPERATURE = "trust-temperature"

_FIRST_TWIN = """\
groups = []
for a in shingle_sets:
    twins = [g for g, b in zip(groups, shingle_sets) if len(a & b) / len(a | b) >= threshold]
    groups.append(twins[0] if twins else len(set(groups)))
return groups
"""
_BY_BIN = """\
bins = np.ceil(probabilities * n_bins).clip(min=1)
gaps = [abs(np.mean((outcomes - probabilities)[bins == m])) for m in {bins}]
return {total}
"""

MISTAKES = [
    Mistake(
        "char_ngrams",
        "last n-gram lost",
        "You stop one place early. A text of L characters has L - n + 1 n-grams, and the last "
        "one ends with its last character.",
        see=CHARACTERS,
        edits={"len(text) + 1": "len(text)"},
    ),
    Mistake(
        "char_ngrams",
        "longest length left out",
        "Your longest n-grams are missing, as when Python's `range` leaves its upper end out. "
        "Both ends of `ngram_range` are included.",
        see=CHARACTERS,
        edits={"high + 1": "high"},
    ),
    Mistake(
        "char_ngrams",
        "short pieces at the end",
        "You start an n-gram at every character. A slice that runs past the end of a string is "
        "cut short with no error, so your last pieces have fewer than n characters.",
        see=CHARACTERS,
        edits={"range(n, len(text) + 1)": "range(n, len(text) + n)"},
    ),
    Mistake(
        "char_ngrams",
        "ordered by position",
        "You give every length at one position before moving on. Give all the n-grams of one "
        "length before the next length.",
        see=CHARACTERS,
        body='text, (low, high) = re.sub(r"\\s\\s+", " ", text.lower()), ngram_range\n'
        "spans = [(i, i + n) for i in range(len(text)) for n in range(low, high + 1)]\n"
        "return [text[start:end] for start, end in spans if end <= len(text)]",
    ),
    Mistake(
        "char_ngrams",
        "split and joined",
        "You strip the ends of the text and turn a single tab into a space, as splitting and "
        "joining does. Replace only runs of two or more whitespace characters.",
        see=CHARACTERS,
        edits={'re.sub(r"\\s\\s+", " ", text.lower())': '" ".join(text.lower().split())'},
    ),
    Mistake(
        "char_ngrams",
        "not lower-cased",
        'You keep capitals, so "Oh" and "oh" are different terms. Lower-case the text first.',
        see=CHARACTERS,
        edits={"text.lower()": "text"},
    ),
    Mistake(
        "twin_groups",
        "joins the first twin only",
        "Some texts that are linked by twins end up in different groups, as when each text just "
        "joins its first twin. A text can be a twin of texts in two groups, and those must then "
        "become one.",
        see=TWINS,
        body=_FIRST_TWIN,
    ),
    Mistake(
        "twin_groups",
        "threshold excluded",
        "You keep apart two texts whose similarity equals the threshold, as a strict comparison "
        "does. They are twins.",
        see=TWINS,
        edits={">= threshold": "> threshold"},
    ),
    Mistake(
        "twin_groups",
        "divided by the smaller set",
        "You join texts that are not twins, as when the overlap is divided by the size of the "
        "smaller set. Jaccard similarity divides by the size of the union.",
        see=TWINS,
        edits={"(len(a) + len(b) - shared)": "min(len(a), len(b))"},
    ),
    Mistake(
        "twin_groups",
        "shared shingles counted twice",
        "You miss twins, as when the overlap is divided by the sum of the two sizes, which gives "
        "even a copy a similarity of one half. The union holds each shared shingle once.",
        see=TWINS,
        edits={" - shared)": ")"},
    ),
    Mistake(
        "twin_groups",
        "numbered by the first member",
        "Your groups are right, but each has the position of its first text for a number. "
        "Number them 0, 1, 2 with no gaps.",
        see=TWINS,
        edits={"np.unique(leaders, return_inverse=True)[1]": "leaders"},
    ),
    Mistake(
        "assign_group_folds",
        "groups not sorted",
        "Your folds are those that come from placing groups in the order in which they appear. "
        "Place the largest first, so that the small ones are left to even the folds out.",
        see=GROUPS,
        edits={".most_common()": ".items()"},
    ),
    Mistake(
        "assign_group_folds",
        "classes ignored",
        "Your folds are those that come from always choosing the one with the fewest items. That "
        "evens out the sizes, but can leave a fold with none of a rare class. The number of items "
        "only breaks ties.",
        see=GROUPS,
        edits={"(np.sum(own[:, None] == there), len(there))": "len(there)"},
    ),
    Mistake(
        "assign_group_folds",
        "tie goes straight to the lowest fold",
        "When costs tie you take the lowest-numbered fold. First prefer the one with fewest items.",
        see=GROUPS,
        edits={", len(there))": ")"},
    ),
    Mistake(
        "assign_group_folds",
        "equal groups taken by number",
        "You take groups of one size in the order of their numbers, as `np.unique` lists them. "
        "Take them in the order of their first items.",
        see=GROUPS,
        edits={"Counter(groups)": "Counter(np.sort(groups))"},
    ),
    Mistake(
        "balanced_weights",
        "a weight for each class",
        "You return a weight for each class. Index that array with the labels, to get a weight "
        "for each document.",
        see=WEIGHTS,
        edits={"sizes[labels]": "sizes[sizes > 0]"},
    ),
    Mistake(
        "balanced_weights",
        "not divided by K",
        "You return N / N_k, so the weights average K. Divide by K, and they average 1.",
        see=WEIGHTS,
        edits={"n_classes * ": ""},
    ),
    Mistake(
        "balanced_weights",
        "absent classes counted",
        "Your K counts absent classes, as when it is taken from the largest label. Count only the "
        "classes that occur.",
        see=WEIGHTS,
        edits={"np.count_nonzero(sizes)": "len(sizes)"},
    ),
    Mistake(
        "weighted_loss_and_gradient",
        "divided by N",
        "You divide by the number of documents. Divide by the sum of the weights, so that "
        "doubling them all changes nothing.",
        see=WEIGHTS,
        edits={"sample_weight.sum()": "len(y)"},
    ),
    Mistake(
        "weighted_loss_and_gradient",
        "gradient not weighted",
        "Your loss is weighted and your gradient is not, so training would ignore the weights. "
        "Each document's error counts as much in the gradient as its loss does in the mean.",
        see=WEIGHTS,
        edits={"errors *= shares[:, None]": "errors /= len(y)"},
    ),
    Mistake(
        "weighted_loss_and_gradient",
        "gradient reversed",
        "Your gradient has the wrong sign. The error is the probability minus the target.",
        see="multiclass-gradient",
        edits={"errors *= shares": "errors *= -shares"},
    ),
    Mistake(
        "weighted_loss_and_gradient",
        "logarithm of an underflow",
        "Your loss is infinite for extreme logits, as when a probability underflows to 0 before "
        "its logarithm is taken. Find the log probability directly, as the logit minus the "
        "log-sum-exp.",
        see="multiclass-stability",
        edits={"special.log_softmax(": "np.log(special.softmax(", "b, axis=1)": "b, axis=1))"},
    ),
    Mistake(
        "calibration_error",
        "bins count equally",
        "You take the plain mean of the bins' gaps, so a bin of one item counts as much as a "
        "bin of a thousand. Weight each by its share of the items.",
        see=CALIBRATION,
        body=_BY_BIN.format(bins="np.unique(bins)", total="np.mean(gaps)"),
    ),
    Mistake(
        "calibration_error",
        "mean of an empty bin",
        "You return NaN, as when the mean of an empty bin is taken: even 0 times NaN is NaN. Skip "
        "the empty bins.",
        see=CALIBRATION,
        body=_BY_BIN.format(
            bins="range(1, n_bins + 1)",
            total="sum(gap * np.mean(bins == m) for m, gap in enumerate(gaps, 1))",
        ),
    ),
    Mistake(
        "calibration_error",
        "gap of each item",
        "You take the absolute gap of each item, which is large even for a calibrated model. "
        "Average within a bin first, and take the absolute value afterwards.",
        see=CALIBRATION,
        body="return np.abs(outcomes - probabilities).mean()",
    ),
    Mistake(
        "calibration_error",
        "the middle of the bin",
        "You compare each bin's outcomes with the middle of the bin. Compare them with the mean "
        "of the probabilities that fell in it, which may lie anywhere inside.",
        see="trust-calibration",
        edits={"outcomes - probabilities": "outcomes - (bins - 0.5) / n_bins"},
    ),
    Mistake(
        "calibration_error",
        "an edge goes up",
        "You put a probability that lies on an edge in the bin above it. Here it belongs to "
        "the bin below.",
        see=CALIBRATION,
        edits={"np.ceil(": "np.floor(", "clip(min=1)": "clip(max=n_bins - 1)"},
    ),
    Mistake(
        "best_temperature",
        "multiplied by the temperature",
        "You choose the temperature that is best when the logits are multiplied by T. Divide "
        "them, so that a higher temperature is less sure.",
        see=TEMPERATURE,
        edits={"logits / t": "logits * t"},
    ),
    Mistake(
        "best_temperature",
        "the position is returned",
        "You return the best candidate's position. Return the temperature itself.",
        see=TEMPERATURE,
        edits={"candidates[np.argmin(losses)]": "np.argmin(losses)"},
    ),
    Mistake(
        "best_temperature",
        "the worst is chosen",
        "You choose the temperature with the highest cross-entropy, as when the minus sign before "
        "the logarithm is missing. The best has the lowest.",
        see=TEMPERATURE,
        edits={"-special": "special"},
    ),
    Mistake(
        "classify",
        "always the commonest class",
        "You give every text the commonest class. That is right more than half of the time, but "
        "it has an F1 of 0 on every other class. Is the model learning from the texts at all?",
        see=WEIGHTS,
        body="shares = np.bincount(train_labels) / len(train_labels)\n"
        "return np.full(len(test_texts), shares.argmax()), np.tile(shares, (len(test_texts), 1))",
    ),
    Mistake(
        "classify",
        "weights that never move",
        "Every class gets the same probability for every text, as it does when all the weights "
        "are still 0. Check that training runs, and that you use the weights that it returns.",
        see="multiclass-gradient",
        body="n, k = len(test_texts), train_labels.max() + 1\n"
        "return np.zeros(n, int), np.full((n, k), 1 / k)",
    ),
    Mistake(
        "classify",
        "not calibrated",
        "Your probabilities are those of a penalised model with class weights, which is not sure "
        "enough of its answers. Choose a temperature on held-out texts.",
        see=TEMPERATURE,
        edits={"logits / temperature": "logits"},
    ),
]
