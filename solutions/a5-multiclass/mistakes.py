"""Plausible wrong answers to the assignment on many classes and many labels."""

from textclf_course.assignments.mistakes import Mistake

MISTAKES = [
    Mistake(
        "class_logits",
        "biases left out",
        "Your logits lack the biases. Each class has one, which is added for every document, so a"
        " blank document's logits are b.",
        see="multiclass-logits",
        edits={"W.T + b": "W.T"},
    ),
    Mistake(
        "class_logits",
        "weights not transposed",
        "Your product fails or is wrong, as when W is treated as d × K. It has a row for each "
        "class, so each row of X must meet each row of W.",
        see="multiclass-logits",
        edits={"W.T": "W"},
    ),
    Mistake(
        "class_logits",
        "a row for each class",
        "Your logits are K × N. The formula Wx + b is for one document as a column; in a corpus "
        "the documents are rows, and so are their logits.",
        see="multiclass-logits",
        edits={"X @ W.T + b": "W @ X.T + b[:, None]"},
    ),
    Mistake(
        "softmax",
        "no shift",
        "Large logits and very negative ones give NaN, as when they are exponentiated as they "
        "are. Softmax depends only on the differences within a row: use that to make the largest "
        "exponent 0.",
        see="multiclass-stability",
        edits={"Z - Z.max(axis=1, keepdims=True)": "Z"},
    ),
    Mistake(
        "softmax",
        "one maximum for all rows",
        "A row far below the others gives NaN, as when the largest logit of the whole matrix is "
        "subtracted and that row rounds to all zeros. Each document needs its own shift.",
        see="multiclass-stability",
        edits={"Z - Z.max(axis=1, keepdims=True)": "Z - Z.max()"},
    ),
    Mistake(
        "softmax",
        "softmax down the columns",
        "Your columns add up to 1, so the documents compete with one another. It is the classes "
        "of one document, along a row, that share the probability.",
        see="multiclass-softmax",
        edits={"max(axis=1": "max(axis=0", "sum(axis=1": "sum(axis=0"},
    ),
    Mistake(
        "softmax",
        "totals along the wrong axis",
        "Your N row totals are lined up with the columns, as NumPy does with a flat array. That "
        "fails unless N is 1, and when N equals K it fails silently. Keep the totals as a column.",
        see="multiclass-softmax",
        edits={"sum(axis=1, keepdims=True)": "sum(axis=1)"},
    ),
    Mistake(
        "softmax",
        "a sigmoid of each logit",
        "You apply a sigmoid to each logit alone, so your rows do not add up to 1. Even for two "
        "classes, softmax is the sigmoid of the difference between the logits.",
        see="multiclass-softmax",
        body="return expit(Z)",
    ),
    Mistake(
        "softmax",
        "normalised sigmoids",
        "You divide sigmoids by their total, which is one-vs-rest's rule. Softmax divides "
        "exponentials. The two keep the same order, but give other probabilities.",
        see="multiclass-one-vs-rest",
        edits={"np.exp(Z - Z.max(axis=1, keepdims=True))": "expit(Z)"},
    ),
    Mistake(
        "softmax",
        "shift by the mean",
        "A row whose logits are far apart gives NaN, as when a shift by its mean leaves an "
        "exponent that overflows. Shifting by the maximum makes the largest exponent exactly 0.",
        see="multiclass-stability",
        edits={"Z.max(": "Z.mean("},
    ),
    Mistake(
        "one_hot",
        "width taken from the labels",
        "Your columns stop at the largest class in `y`. A batch need not contain the last class, "
        "which is why `n_classes` is given.",
        see="multiclass-loss",
        edits={"np.eye(n_classes)": "np.eye(y.max() + 1)"},
    ),
    Mistake(
        "one_hot",
        "columns only for classes seen",
        "You make a column for each class that occurs, so an absent class shifts all the later "
        "ones. Column k must always mean class k.",
        see="multiclass-loss",
        body="return (y[:, None] == np.unique(y)).astype(float)",
    ),
    Mistake(
        "one_hot",
        "whole columns set",
        "Every row has a 1 for every class that occurs. That happens when `[:, y]` selects "
        "whole columns, or when all the rows are one list. You need one entry in each row.",
        see="multiclass-loss",
        body="Y = np.zeros((len(y), n_classes))\nY[:, y] = 1\nreturn Y",
    ),
    Mistake(
        "cross_entropy",
        "log-likelihood, not its negative",
        "Your losses are negative: they are the log-probabilities of the true classes. The loss "
        "is minus that, so that a better model has a lower one.",
        see="multiclass-loss",
        edits={
            "log_total - shifted[np.arange(len(y)), y]": "shifted[np.arange(len(y)), y] - log_total"
        },
    ),
    Mistake(
        "cross_entropy",
        "log of the softmax",
        "After a confident mistake your loss is infinite, as when the probability rounds to 0 "
        "before its log is taken. Take the true class's logit from the log-sum-exp instead.",
        see="multiclass-loss",
        body="return -np.log(softmax(Z)[np.arange(len(y)), y])",
    ),
    Mistake(
        "cross_entropy",
        "probability clipped",
        "Your loss is capped, as when the probability is clipped, so all bad mistakes cost the "
        "same. Work from the logits, which need no clipping.",
        see="multiclass-loss",
        body="return -np.log(np.maximum(softmax(Z)[np.arange(len(y)), y], 1e-15))",
    ),
    Mistake(
        "cross_entropy",
        "maximum not added back",
        "Each loss is out by its row's maximum, as when the logits are shifted inside the "
        "log-sum-exp but the true class's logit is not. Shift both, or add the maximum back.",
        see="multiclass-loss",
        edits={"shifted[np.arange(len(y)), y]": "Z[np.arange(len(y)), y]"},
    ),
    Mistake(
        "cross_entropy",
        "log-sum-exp with no shift",
        "Extreme logits give no finite loss, as when they are exponentiated raw and overflow or "
        "round to 0. Take each row's largest logit out of the sum first.",
        see="multiclass-stability",
        edits={"Z - Z.max(axis=1, keepdims=True)": "Z"},
    ),
    Mistake(
        "cross_entropy",
        "mean instead of each loss",
        "You return the mean loss. This exercise asks for one loss for each document; training "
        "takes the mean later.",
        see="multiclass-loss",
        edits={"return ": "return np.mean(", ", y]": ", y])"},
    ),
    Mistake(
        "cross_entropy",
        "loss of the predicted class",
        "You score the class with the largest logit, so the true labels play no part. The loss is"
        " about the probability given to the true class.",
        see="multiclass-loss",
        edits={", y]": ", Z.argmax(axis=1)]"},
    ),
    Mistake(
        "softmax_gradient",
        "errors reversed",
        "Your gradient has the wrong sign. The error is the probability minus the target, and the"
        " gradient points uphill; the step does the subtracting.",
        see="multiclass-gradient",
        edits={"= softmax(": "= -softmax(", "- one_hot": "+ one_hot"},
    ),
    Mistake(
        "softmax_gradient",
        "summed, not averaged",
        "Your slopes are N times too large. The loss is a mean over the documents, so its "
        "gradient is a mean too.",
        see="multiclass-gradient",
        edits={" / len(y)": "", "errors.mean": "errors.sum"},
    ),
    Mistake(
        "softmax_gradient",
        "gradient transposed",
        "Your `grad_W` is d × K. It is subtracted from W, so it must have a row for each class, "
        "as W does.",
        see="multiclass-gradient",
        edits={"errors.T @ X": "X.T @ errors"},
    ),
    Mistake(
        "softmax_gradient",
        "only the true class is moved",
        "You give an error to the true class alone. The other logits are in the softmax's "
        "denominator, so they have slopes too: their probabilities.",
        see="multiclass-gradient",
        edits={"= softmax(": "= (softmax(", "- one_hot": "- 1) * one_hot"},
    ),
    Mistake(
        "softmax_gradient",
        "one slope for all the biases",
        "You give one slope of 0 for all the biases, as when the errors are averaged over the "
        "classes as well. Each class has its own bias, whose slope is the mean of that class's "
        "column.",
        see="multiclass-gradient",
        edits={"errors.mean(axis=0)": "errors.mean()"},
    ),
    Mistake(
        "softmax_gradient",
        "sigmoids in the softmax gradient",
        "Your errors come from a sigmoid for each class, so this is the gradient of one-vs-rest. "
        "That is a different loss: here the probabilities are the softmax's.",
        see="multiclass-one-vs-rest",
        edits={"softmax(class_logits(X, W, b))": "expit(class_logits(X, W, b))"},
    ),
    Mistake(
        "softmax_gradient",
        "classes counted from the labels",
        "Your gradient fails when the last class is absent, as when K is taken from the largest "
        "class in `y`. The model says how many classes there are.",
        see="multiclass-gradient",
        edits={"len(b)": "y.max() + 1"},
    ),
    Mistake(
        "train_softmax",
        "gradient added",
        "Your objective rises, as when the gradient is added. It points uphill, so a step "
        "subtracts it.",
        see="gradient-descent-step",
        edits={"W = W - ": "W = W + ", "b = b - ": "b = b + "},
    ),
    Mistake(
        "train_softmax",
        "penalty's slope halved",
        "Your weights shrink half as fast as they should. The penalty here is λ₂W², with no ½ in "
        "front, so its slope has a factor of 2.",
        see="regularisation-l2",
        edits={"2 * l2 * W": "l2 * W"},
    ),
    Mistake(
        "train_softmax",
        "biases penalised",
        "You shrink the biases too. They carry how common each class is, and the objective leaves"
        " them out of the penalty.",
        see="regularisation-objective",
        edits={"learning_rate * grad_b": "learning_rate * (grad_b + 2 * l2 * b)"},
    ),
    Mistake(
        "train_softmax",
        "history without the penalty",
        "Your weights are right, but your history holds the loss L. It should hold the objective "
        "J that the steps minimise, penalty included.",
        see="multiclass-gradient",
        edits={" + l2 * np.sum(W**2)": ""},
    ),
    Mistake(
        "train_softmax",
        "starting objective left out",
        "Your history is one value short. It begins with the objective at zero weights, ln K, "
        "before any step.",
        see="multiclass-loss",
        edits={"history = [objective(W, b)]": "history = []"},
    ),
    Mistake(
        "train_softmax",
        "biases never trained",
        "Your biases stay at 0. They are parameters like the weights, and each step moves them "
        "against their own slopes.",
        see="multiclass-gradient",
        edits={"b = b - learning_rate * grad_b": "pass"},
    ),
    Mistake(
        "train_softmax",
        "biases' slope measured after the weights moved",
        "You move the weights and only then measure the biases' slope. Both slopes belong to "
        "the same point: measure first, then move.",
        see="gradient-descent-step",
        edits={"learning_rate * grad_b": "learning_rate * softmax_gradient(X, y, W, b)[1]"},
    ),
    Mistake(
        "multilabel_loss",
        "averaged over labels too",
        "Your loss is K times too small, as when every entry is averaged. A document's loss is "
        "the sum over its labels; only the documents are averaged.",
        see="multiclass-multilabel",
        edits={"losses.sum() / len(Y)": "losses.mean()"},
    ),
    Mistake(
        "multilabel_loss",
        "summed over documents too",
        "Your loss is N times too large. Sum over the labels, but average over the documents.",
        see="multiclass-multilabel",
        edits={" / len(Y)": ""},
    ),
    Mistake(
        "multilabel_loss",
        "absent labels ignored",
        "You charge only for the labels that apply, so saying yes to everything would cost "
        "nothing. With separate sigmoids, each absent label needs a term of its own.",
        see="multiclass-multilabel",
        edits={"np.logaddexp(0, Z) - Y * Z": "Y * np.logaddexp(0, -Z)"},
    ),
    Mistake(
        "multilabel_loss",
        "softmax for many labels",
        "You use softmax's cross-entropy, which makes the labels compete for one unit of "
        "probability. A multilabel target is any subset, so each label is its own binary problem.",
        see="multiclass-multilabel",
        edits={"np.logaddexp(0, Z) - Y * Z": "Y * (np.logaddexp.reduce(Z, axis=1)[:, None] - Z)"},
    ),
    Mistake(
        "multilabel_loss",
        "logs of rounded sigmoids",
        "A large logit gives no finite loss, as when the sigmoid rounds to exactly 1 and ln(1 − "
        "ŷ) is ln 0. Write the loss in terms of the logit.",
        see="binary-model-stability",
        edits={
            "np.logaddexp(0, Z) - Y * Z": "-Y * np.log(expit(Z)) - (1 - Y) * np.log(1 - expit(Z))"
        },
    ),
    Mistake(
        "multilabel_gradient",
        "softmax in the multilabel gradient",
        "Your probabilities come from a softmax, which ties the labels together. In this model "
        "each label has its own sigmoid.",
        see="multiclass-multilabel",
        edits={"expit(": "softmax("},
    ),
    Mistake(
        "multilabel_gradient",
        "slopes divided by the labels too",
        "Your slopes are K times too small. The loss is summed over labels, so each row is "
        "exactly the gradient of one binary model.",
        see="multiclass-multilabel",
        edits={"len(Y)": "Y.size", "errors.mean(axis=0)": "errors.sum(axis=0) / Y.size"},
    ),
    Mistake(
        "multilabel_gradient",
        "errors from hard labels",
        "You threshold before you subtract, so a label on the right side of 0.5 has no slope. The"
        " error uses the probability itself.",
        see="gradient-descent-gradient",
        edits={"expit(class_logits(X, W, b))": "(expit(class_logits(X, W, b)) >= 0.5)"},
    ),
    Mistake(
        "train_one_vs_rest",
        "softmax trained instead",
        "These are the weights of softmax regression. One-vs-rest is another model: each class "
        "has its own sigmoid and its own binary loss, and never sees the others' logits.",
        see="multiclass-one-vs-rest",
        edits={"multilabel_gradient(X, Y,": "softmax_gradient(X, y,"},
    ),
    Mistake(
        "train_one_vs_rest",
        "the rest labelled 1",
        "Your weights have the wrong sign, as when each model treats the rest as its positive "
        "class. A large logit must mean 'this class'.",
        see="multiclass-one-vs-rest",
        edits={"Y = one_hot": "Y = 1 - one_hot"},
    ),
    Mistake(
        "train_one_vs_rest",
        "gradient computed once",
        "Every step uses the gradient at zero, as when it is measured only once. It changes as "
        "the weights move, so each step needs a fresh one.",
        see="gradient-descent-step",
        edits={"(X, Y, W, b)": "(X, Y, 0 * W, 0 * b)"},
    ),
    Mistake(
        "train_one_vs_rest",
        "one-vs-rest's biases never trained",
        "Your biases stay at 0. Each binary model needs its own, to learn how much rarer its "
        "class is than the rest, and each step moves it against its slope.",
        see="gradient-descent-step",
        edits={"b = b - learning_rate * grad_b": "pass"},
    ),
    Mistake(
        "one_vs_rest_proba",
        "sigmoids not divided",
        "You return the sigmoids as they are. They come from separate models, so nothing makes "
        "them add up to 1 until you divide by their total.",
        see="multiclass-one-vs-rest",
        edits={"softmax(-np.logaddexp(0, -Z))": "expit(Z)"},
    ),
    Mistake(
        "one_vs_rest_proba",
        "softmax of the logits",
        "You take the softmax of the logits. That keeps the order, but one-vs-rest's scores are "
        "sigmoids, and it is those that are divided by their total.",
        see="multiclass-one-vs-rest",
        edits={"softmax(-np.logaddexp(0, -Z))": "softmax(Z)"},
    ),
    Mistake(
        "one_vs_rest_proba",
        "softmax of the sigmoids",
        "You pass the sigmoids to softmax, which exponentiates them and so flattens them. To "
        "divide numbers by their total, softmax needs their logarithms.",
        see="multiclass-one-vs-rest",
        edits={"softmax(-np.logaddexp(0, -Z))": "softmax(expit(Z))"},
    ),
    Mistake(
        "one_vs_rest_proba",
        "zero divided by zero",
        "When every logit is very negative you get NaN, as when all the sigmoids round to 0 and "
        "give 0/0. Their logarithms do not round away. If you already pass those to your "
        "`softmax`, the fault is there: it must shift each row.",
        see="multiclass-stability",
        edits={"softmax(-np.logaddexp(0, -Z))": "expit(Z) / expit(Z).sum(axis=1, keepdims=True)"},
    ),
    Mistake(
        "one_vs_rest_proba",
        "one shift for all the documents",
        "A document far below the others gives NaN, as when all the logarithms are shifted by one "
        "maximum. Each row needs its own shift. If you call your `softmax`, mend it there.",
        see="multiclass-stability",
        body="logs = -np.logaddexp(0, -class_logits(X, W, b))\n"
        "powers = np.exp(logs - logs.max())\n"
        "return powers / powers.sum(axis=1, keepdims=True)",
    ),
    Mistake(
        "multilabel_predict",
        "only the likeliest label",
        "You give each document its likeliest label, as in a multiclass task. Here each label is "
        "a separate decision, so a document may get several, or none.",
        see="multiclass-thresholds",
        edits={"(probabilities >= thresholds)": "one_hot(probabilities.argmax(axis=1), len(b))"},
    ),
    Mistake(
        "multilabel_predict",
        "logits against thresholds",
        "Your labels are those that come from comparing the logits with the thresholds. A "
        "threshold is a probability, so apply the sigmoid first.",
        see="multiclass-thresholds",
        edits={"expit(class_logits(X, W, b))": "class_logits(X, W, b)"},
    ),
    Mistake(
        "multilabel_predict",
        "labels made to compete",
        "Your labels are those that a softmax gives, under which two labels can never both be "
        "likely. Each label has its own sigmoid.",
        see="multiclass-multilabel",
        edits={"expit(": "softmax("},
    ),
    Mistake(
        "multilabel_predict",
        "probabilities rescaled to add up to 1",
        "You rescale each row's probabilities to add up to 1, as one-vs-rest does to choose one "
        "class. Here any number of labels may hold, so each keeps its own sigmoid.",
        see="multiclass-multilabel",
        edits={">= thresholds": "/ probabilities.sum(axis=1)[:, None] >= thresholds"},
    ),
    Mistake(
        "multilabel_predict",
        "strictly above the threshold",
        "You withhold a label whose probability equals its threshold. The rule is 'at least'.",
        see="multiclass-thresholds",
        edits={">=": ">"},
    ),
    Mistake(
        "multilabel_predict",
        "always one half",
        "You cut at 0.5, whatever the thresholds are. Rare labels seldom reach it, which is why "
        "each has a threshold of its own.",
        see="multiclass-thresholds",
        edits={">= thresholds": ">= 0.5"},
    ),
    Mistake(
        "best_thresholds",
        "ties to the smallest",
        "Among candidates with equal F1 you keep the smallest. The rule is the largest, which "
        "raises the fewest alarms.",
        see="multiclass-thresholds",
        edits={"[::-1]": ""},
    ),
    Mistake(
        "best_thresholds",
        "ties to the first listed",
        "Among candidates with equal F1 you keep the first in the list, so your answer depends on"
        " their order. The rule is the largest.",
        see="multiclass-thresholds",
        edits={"np.sort(candidates)[::-1]": "candidates"},
    ),
    Mistake(
        "best_thresholds",
        "accuracy maximised",
        "Your thresholds are those with the best accuracy, which rewards true negatives, and so "
        "favours saying nothing about a rare label. F1 leaves them out.",
        see="evaluation-accuracy",
        edits={"2 * hits / np.maximum(total, 1)": "(given == Y).mean(axis=0)"},
    ),
    Mistake(
        "best_thresholds",
        "one threshold for all labels",
        "Every label gets the same threshold, as when it is chosen by the mean F1. Each label's "
        "F1 depends on its own threshold alone, so choose them separately.",
        see="multiclass-thresholds",
        edits={"np.argmax(scores, axis=0)": "[np.mean(scores, axis=1).argmax()] * Y.shape[1]"},
    ),
    Mistake(
        "best_thresholds",
        "strictly above the candidate",
        "Your thresholds are those found by withholding a label whose probability equals the "
        "candidate. Prediction uses 'at least', so tuning must too.",
        see="multiclass-thresholds",
        edits={">=": ">"},
    ),
]
