"""Plausible wrong answers to the logistic regression assignment."""

from textclf_course.assignments.mistakes import Mistake

MISTAKES = [
    Mistake(
        "sigmoid",
        "sigmoid mirrored",
        "Your curve falls as the logit rises: it is σ(−z), the probability of class 0. Check "
        "the sign in the exponent, and which form serves which side.",
        see="binary-model-sigmoid",
        edits={"z >= 0": "z < 0"},
    ),
    Mistake(
        "sigmoid",
        "infinity over infinity",
        "A large logit gives NaN, as when e^z / (1 + e^z) becomes infinity divided by infinity. "
        "This form is safe only where z is negative.",
        see="binary-model-stability",
        body="return np.exp(z) / (1 + np.exp(z))",
    ),
    Mistake(
        "sigmoid",
        "logits clipped",
        "Every very negative logit gets the same probability, as when the logits are clipped to "
        "avoid overflow. Choose the form of the sigmoid by the sign of z instead.",
        see="binary-model-stability",
        body="return 1 / (1 + np.exp(-np.clip(z, -500, 500)))",
    ),
    Mistake(
        "sigmoid",
        "one minus a number near one",
        "A tiny probability becomes 0, as it does in 1 − σ(|z|) when σ(|z|) rounds to 1. For "
        "negative logits, compute it directly from e^z.",
        see="binary-model-stability",
        edits={"small / (1 + small)": "1 - 1 / (1 + small)"},
    ),
    Mistake(
        "sigmoid",
        "integer result array",
        "For integer logits every probability is cut to a whole number, as when the result is "
        "made with `np.zeros_like(z)`. Make an array of floats.",
        see="binary-model-sigmoid",
        edits={"small / (1 + small))": "small / (1 + small)).astype(z.dtype)"},
    ),
    Mistake(
        "predict_proba",
        "bias left out",
        "Your logits lack the bias. It is added to every document's weighted sum, so even a "
        "blank document has the logit b.",
        see="binary-model-sigmoid",
        edits={"X @ w + b": "X @ w"},
    ),
    Mistake(
        "predict_proba",
        "bias outside the sigmoid",
        "You add the bias after the sigmoid, so the result can leave the range 0 to 1. The bias"
        " is part of the logit.",
        see="binary-model-sigmoid",
        edits={"X @ w + b)": "X @ w) + b"},
    ),
    Mistake(
        "predict_proba",
        "logits for probabilities",
        "You return the logits. They are log-odds and can be any real number; the sigmoid turns"
        " them into probabilities.",
        see="binary-model-sigmoid",
        edits={"sigmoid(X @ w + b)": "X @ w + b"},
    ),
    Mistake(
        "predict_proba",
        "labels for probabilities",
        "You return the predicted labels, 0 or 1. This exercise asks for the probabilities, "
        "before any threshold.",
        see="binary-model-probabilities",
        edits={"sigmoid(X @ w + b)": "(X @ w + b >= 0).astype(int)"},
    ),
    Mistake(
        "binary_loss",
        "log-likelihood not negated",
        "You return the mean log-likelihood, which is never positive. The loss is its negative,"
        " so that lower is better.",
        see="binary-model-loss",
        edits={"np.mean(losses)": "-np.mean(losses)"},
    ),
    Mistake(
        "binary_loss",
        "summed loss",
        "You add up the documents' losses. L is their mean, so that it does not grow with the "
        "corpus.",
        see="binary-model-loss",
        edits={"np.mean": "np.sum"},
    ),
    Mistake(
        "binary_loss",
        "logarithm of a rounded probability",
        "Your loss is infinite or NaN for a large logit, as when a probability rounds to exactly "
        "0 or 1 before its logarithm is taken. Work from the logit.",
        see="binary-model-stability",
        edits={
            "np.logaddexp(0, z) - y * z": "-y * np.log(p) - (1 - y) * np.log(1 - p)",
            "    losses =": "    p = sigmoid(z)\n    losses =",
        },
    ),
    Mistake(
        "binary_loss",
        "probabilities clipped",
        "The price of a confident mistake is capped, as when the probabilities are clipped. The "
        "loss should keep growing with the logit, so compute it from the logit.",
        see="binary-model-stability",
        edits={
            "losses = np.logaddexp(0, z) - y * z": (
                "p = np.clip(sigmoid(z), 1e-15, 1 - 1e-15)\n"
                "    losses = -y * np.log(p) - (1 - y) * np.log(1 - p)"
            )
        },
    ),
    Mistake(
        "binary_loss",
        "exponential overflows",
        "Your loss is infinite for a large logit, as when ln(1 + e^z) is computed as written and "
        "z passes about 710. Take the larger term out of the logarithm first.",
        see="binary-model-stability",
        edits={"np.logaddexp(0, z)": "np.log1p(np.exp(z))"},
    ),
    Mistake(
        "binary_loss",
        "negative documents cost nothing",
        "You count only −y ln ŷ, so documents with the label 0 are free and answering 1 always "
        "would be perfect. They must pay −ln(1 − ŷ).",
        see="binary-model-loss",
        edits={"np.logaddexp(0, z) - y * z": "y * np.logaddexp(0, -z)"},
    ),
    Mistake(
        "binary_loss",
        "formula for labels of ±1",
        "ln(1 + e^(−yz)) is the loss for labels of −1 and +1. Ours are 0 and 1, so in your "
        "version every negative document costs ln 2, whatever its logit.",
        see="binary-model-loss",
        edits={"np.logaddexp(0, z) - y * z": "np.logaddexp(0, -y * z)"},
    ),
    Mistake(
        "binary_gradient",
        "error reversed",
        "Your gradient points downhill, as when the error is y − ŷ. It should point uphill and "
        "use ŷ − y; the step is what subtracts it.",
        see="gradient-descent-step",
        edits={"sigmoid(X @ w + b) - y": "y - sigmoid(X @ w + b)"},
    ),
    Mistake(
        "binary_gradient",
        "bias left out of the probabilities",
        "The probabilities behind your errors lack the bias. If they come from your "
        "`predict_proba`, mend that first: both kinds of descent depend on it too.",
        see="binary-model-sigmoid",
        edits={"X @ w + b": "X @ w"},
    ),
    Mistake(
        "binary_gradient",
        "summed gradient",
        "You add up the documents' gradients. The loss is a mean, so both parts of its gradient"
        " are divided by N.",
        see="gradient-descent-gradient",
        edits={" / len(y)": "", "np.mean": "np.sum"},
    ),
    Mistake(
        "binary_gradient",
        "bias's slope summed",
        "Your weights' slopes are means, but the bias's is a sum. It too is divided by N.",
        see="gradient-descent-gradient",
        edits={"np.mean": "np.sum"},
    ),
    Mistake(
        "binary_gradient",
        "divided by the number of features",
        "You divide by d, the number of features. The mean is over the N documents, which are "
        "the rows of X.",
        see="gradient-descent-gradient",
        edits={"len(y)": "len(w)"},
    ),
    Mistake(
        "binary_gradient",
        "error from the predicted label",
        "Your error uses the predicted label, as the perceptron does. Logistic regression uses "
        "the probability, so a document that is right but unsure still pulls on the weights.",
        see="gradient-descent-gradient",
        edits={"sigmoid(X @ w + b) - y": "(X @ w + b >= 0) - y"},
    ),
    Mistake(
        "binary_gradient",
        "sigmoid's slope counted again",
        "You multiply the error by ŷ(1 − ŷ). That gives the gradient of the squared error; for "
        "cross-entropy this factor cancels.",
        see="gradient-descent-gradient",
        edits={
            "errors = sigmoid(X @ w + b) - y": (
                "p = sigmoid(X @ w + b)\n    errors = (p - y) * p * (1 - p)"
            )
        },
    ),
    Mistake(
        "gradient_descent",
        "gradient added",
        "Your steps climb the loss, as when the gradient is added. The gradient points uphill, so "
        "a step subtracts it.",
        see="gradient-descent-step",
        edits={"w - learning_rate": "w + learning_rate", "b - learning_rate": "b + learning_rate"},
    ),
    Mistake(
        "gradient_descent",
        "bias never trained",
        "Your bias stays at 0. It is a parameter like the weights, and moves against its own "
        "slope at every step.",
        see="gradient-descent-step",
        edits={"b - learning_rate * grad_b": "0.0"},
    ),
    Mistake(
        "gradient_descent",
        "gradient computed once",
        "Every step uses the gradient at the start, as when it is computed only once. The slope "
        "changes as the weights move, so each step needs a fresh one.",
        see="gradient-descent-step",
        edits={"binary_gradient(X, y, w, b)": "binary_gradient(X, y, 0 * w, 0.0)"},
    ),
    Mistake(
        "gradient_descent",
        "bias's slope measured after the weights moved",
        "You move the weights and only then measure the bias's slope. Both slopes belong to the"
        " same point: measure first, then move.",
        see="gradient-descent-step",
        edits={"learning_rate * grad_b": "learning_rate * binary_gradient(X, y, w, b)[1]"},
    ),
    Mistake(
        "gradient_descent",
        "starting loss missing",
        "Your history lacks the loss before the first step. It should begin with ln 2, and be "
        "one longer than the number of steps.",
        see="gradient-descent-learning-rate",
        edits={"[binary_loss(X, y, w, b)]": "[]"},
    ),
    Mistake(
        "gradient_descent",
        "final loss missing",
        "Your history never shows the weights that you return, as when the loss is recorded "
        "before each step. It needs the loss after the last step too.",
        see="gradient-descent-learning-rate",
        edits={"return w, b, history": "return w, b, history[:-1]"},
    ),
    Mistake(
        "minibatch_descent",
        "batches applied at once",
        "Every batch of an epoch is measured at the same weights, which amounts to one "
        "full-batch step. Batches come one after another: each sees the weights that the last "
        "one left.",
        see="gradient-descent-minibatch",
        edits={
            "for order in orders:": "for order in orders:\n        before = w, b",
            "y[rows], w, b)": "y[rows], *before)",
        },
    ),
    Mistake(
        "minibatch_descent",
        "short batch dropped",
        "You skip the documents left over when the batch size does not divide N. They form a "
        "last, shorter batch, with a step of its own.",
        see="gradient-descent-minibatch",
        edits={"range(0, len(y), batch_size)": "range(0, len(y) - batch_size + 1, batch_size)"},
    ),
    Mistake(
        "minibatch_descent",
        "batches of even size",
        "You spread the documents evenly over the batches, as `np.array_split` does. Every "
        "batch holds `batch_size` documents, and only the last may be short.",
        see="gradient-descent-minibatch",
        edits={
            "order[first : first + batch_size]": (
                "np.array_split(order, -(-len(y) // batch_size))[first // batch_size]"
            )
        },
    ),
    Mistake(
        "minibatch_descent",
        "short batch divided by the full size",
        "You divide the last batch's gradient by `batch_size`, though it holds fewer documents."
        " Take the mean over the documents that it has.",
        see="gradient-descent-minibatch",
        edits={
            "            w, b = w -": (
                "            share = len(rows) / batch_size\n"
                "            grad_w, grad_b = share * grad_w, share * grad_b\n"
                "            w, b = w -"
            )
        },
    ),
    Mistake(
        "minibatch_descent",
        "order ignored",
        "You take the documents in their stored order. Each epoch must follow its row of "
        "`orders`; a corpus stored class by class trains badly otherwise.",
        see="gradient-descent-noise",
        edits={
            "order[first : first + batch_size]": "np.arange(len(y))[first : first + batch_size]"
        },
    ),
    Mistake(
        "minibatch_descent",
        "one order for every epoch",
        "Every epoch follows the first row of `orders`. Each epoch is shuffled afresh, and has "
        "its own row.",
        see="gradient-descent-minibatch",
        edits={"order[first": "orders[0][first"},
    ),
    Mistake(
        "minibatch_descent",
        "labels not shuffled with the features",
        "You reorder the rows of X but not the labels, so documents are trained on one "
        "another's labels. Select both with the same indices.",
        see="gradient-descent-minibatch",
        edits={"y[rows]": "y[first : first + batch_size]"},
    ),
    Mistake(
        "minibatch_descent",
        "loss of the last batch",
        "Your history holds the loss of each epoch's last batch. That is a noisy sample; record"
        " the loss over all the documents.",
        see="gradient-descent-minibatch",
        edits={"history.append(binary_loss(X, y,": "history.append(binary_loss(X[rows], y[rows],"},
    ),
    Mistake(
        "minibatch_descent",
        "loss recorded after every batch",
        "You record a loss after every step. The history has one for each epoch, a whole pass "
        "through the documents, after the one at the start.",
        see="gradient-descent-minibatch",
        edits={"        history.append": "            history.append"},
    ),
    Mistake(
        "penalty",
        "L2 penalty halved",
        "Your L2 term has a factor of ½, as in some books and in scikit-learn. The course's "
        "objective has none.",
        see="regularisation-objective",
        edits={"l2 * np.sum": "l2 / 2 * np.sum"},
    ),
    Mistake(
        "penalty",
        "L2 norm not squared",
        "You use the length of w. The L2 penalty is the squared length: the sum of squares, "
        "with no square root.",
        see="regularisation-objective",
        edits={"np.sum(w**2)": "np.linalg.norm(w)"},
    ),
    Mistake(
        "penalty",
        "no absolute values",
        "Your L1 term adds the weights with their signs, so negative weights earn a refund. The"
        " norm adds their absolute values.",
        see="regularisation-objective",
        edits={"np.abs(w)": "w"},
    ),
    Mistake(
        "penalty",
        "penalty averaged",
        "You average over the weights. Only the loss is a mean; the norms are sums.",
        see="regularisation-objective",
        edits={"np.sum(np.abs": "np.mean(np.abs", "np.sum(w**2)": "np.mean(w**2)"},
    ),
    Mistake(
        "soft_threshold",
        "hard threshold",
        "You set small weights to 0 but leave the large ones as they are, which is hard "
        "thresholding. L1 pulls every weight by the same amount.",
        see="regularisation-soft-thresholding",
        body="return np.where(np.abs(w) > amount, w, 0.0)",
    ),
    Mistake(
        "soft_threshold",
        "weights cross zero",
        "Your small weights jump across 0 to the other side, as in a subgradient step, so none "
        "ever becomes exactly 0. A weight must stop when it gets there.",
        see="regularisation-soft-thresholding",
        body="return w - amount * np.sign(w)",
    ),
    Mistake(
        "soft_threshold",
        "sign lost",
        "You shrink each weight's size but do not give it back its sign, so negative weights "
        "come out positive.",
        see="regularisation-soft-thresholding",
        edits={"np.sign(w) * ": ""},
    ),
    Mistake(
        "soft_threshold",
        "negative weights wiped out",
        "Every negative weight becomes 0, as when the amount is subtracted and the result cut at "
        "0. A negative weight moves up towards 0.",
        see="regularisation-soft-thresholding",
        body="return np.maximum(w - amount, 0)",
    ),
    Mistake(
        "descent_step",
        "factor of 2 missing",
        "Your L2 slope is λ₂w, which belongs to a penalty with a ½ in front. Ours has none, so "
        "differentiating the square leaves a factor of 2.",
        see="regularisation-l2",
        edits={"2 * l2": "l2"},
    ),
    Mistake(
        "descent_step",
        "L2 pulls all weights equally",
        "Your L2 term pulls every weight by the same amount. That is what L1 does; L2 pulls a "
        "weight in proportion to its size.",
        see="regularisation-l1",
        edits={"l2 * w": "l2 * np.sign(w)"},
    ),
    Mistake(
        "descent_step",
        "L2 not scaled by the learning rate",
        "Your L2 slope is subtracted at full size. It is part of the gradient, so the learning "
        "rate multiplies it too.",
        see="regularisation-l2",
        edits={"(grad_w + 2 * l2 * w)": "grad_w - 2 * l2 * w"},
    ),
    Mistake(
        "descent_step",
        "subgradient step",
        "You add λ₁ sign(w) to the gradient. Weights then hop across 0 and never settle on it. "
        "Step on the smooth part alone, then soft-threshold.",
        see="regularisation-soft-thresholding",
        edits={
            "soft_threshold(moved, learning_rate * l1)": "moved - learning_rate * l1 * np.sign(w)"
        },
    ),
    Mistake(
        "descent_step",
        "threshold not scaled by the learning rate",
        "You threshold by λ₁. The penalty's pull lasts for one step of length η, so the amount "
        "is ηλ₁.",
        see="regularisation-soft-thresholding",
        edits={"learning_rate * l1": "l1"},
    ),
    Mistake(
        "descent_step",
        "thresholded before the step",
        "You threshold first and step afterwards, so the step moves the zeros off 0 again. "
        "Thresholding comes last.",
        see="regularisation-soft-thresholding",
        edits={"(moved, learning_rate * l1)": "(w, learning_rate * l1) + (moved - w)"},
    ),
    Mistake(
        "descent_step",
        "bias penalised",
        "You penalise the bias along with the weights. It carries the balance of the classes, "
        "and takes a plain step.",
        see="regularisation-objective",
        edits={
            "b - learning_rate * grad_b": (
                "b - learning_rate * (grad_b + 2 * l2 * b)\n"
                "    new_b = np.sign(new_b) * max(abs(new_b) - learning_rate * l1, 0)"
            )
        },
    ),
    Mistake(
        "penalties_from_c",
        "N left out",
        "You divide by C alone. scikit-learn sums the losses where the course averages them, so"
        " N enters too.",
        see="regularisation-scikit-learn",
        edits={"(C * n_samples)": "C"},
    ),
    Mistake(
        "penalties_from_c",
        "½ left out",
        "Your l2 is twice too large. scikit-learn's L2 term carries a ½ and ours does not, so "
        "the ½ goes into l2.",
        see="regularisation-scikit-learn",
        edits={"strength / 2": "strength"},
    ),
    Mistake(
        "penalties_from_c",
        "½ on both penalties",
        "You halve l1 as well. Only scikit-learn's squared term has the ½.",
        see="regularisation-scikit-learn",
        edits={"l1_ratio * strength,": "l1_ratio * strength / 2,"},
    ),
    Mistake(
        "penalties_from_c",
        "C taken for the strength",
        "Your penalties grow with C. But C multiplies the loss, so a larger C means a weaker "
        "penalty.",
        see="regularisation-scikit-learn",
        edits={"1 / (C * n_samples)": "C / n_samples"},
    ),
    Mistake(
        "lexicon_counts",
        "each word counted once",
        "You count the distinct words that a document shares with the list. A word that occurs "
        "twice is twice the evidence: count tokens.",
        see="binary-model-features",
        edits={"sum(token in words for token in tokens)": "len(set(tokens) & set(words))"},
    ),
    Mistake(
        "lexicon_counts",
        "presence for counts",
        "You record only whether any word of the list occurs. The feature is the number of such"
        " tokens.",
        see="binary-model-features",
        edits={"sum(": "any("},
    ),
    Mistake(
        "lexicon_counts",
        "parts of words matched",
        "You match parts of words, so “fun” is found inside “unfunny”. Compare whole tokens.",
        see="binary-model-features",
        edits={"token in words": "any(word in token for word in words)"},
    ),
]
