"""Plausible wrong answers to the Naive Bayes assignment, and what each one misunderstands."""

from textclf_course.assignments.mistakes import Mistake

MISTAKES = [
    Mistake(
        "class_priors",
        "counts, not shares",
        "You return the number of documents in each class. Priors are probabilities, and sum to "
        "one.",
        see="naive-bayes-counting",
        edits={"sizes / len(y)": "sizes"},
    ),
    Mistake(
        "class_priors",
        "last classes dropped",
        "Your result stops at the highest class that occurs in `y`. It needs an entry for each of "
        "the `n_classes` classes, or it will not line up with the likelihoods.",
        see="naive-bayes-counting",
        edits={", minlength=n_classes": ""},
    ),
    Mistake(
        "class_priors",
        "empty classes dropped",
        "You list only the classes that occur in `y`, so the later ones move to the wrong "
        "positions. A class with no documents keeps its place, with a prior of 0.",
        see="naive-bayes-counting",
        edits={"np.bincount(y, minlength=n_classes)": "np.unique(y, return_counts=True)[1]"},
    ),
    Mistake(
        "class_priors",
        "priors smoothed",
        "You add one to each class's count. Only the likelihoods are smoothed; the prior is the "
        "plain share of the documents.",
        see="naive-bayes-smoothing",
        edits={"sizes / len(y)": "(sizes + 1) / (len(y) + n_classes)"},
    ),
    Mistake(
        "class_priors",
        "log priors",
        "You return the logarithms of the priors. Return the probabilities; the log joint takes "
        "their logarithms later.",
        see="naive-bayes-counting",
        edits={"sizes / len(y)": "np.log(sizes / len(y))"},
    ),
    Mistake(
        "term_counts",
        "documents counted, not tokens",
        "You count the documents that contain each term, as the Bernoulli model does. The "
        "multinomial model counts every occurrence.",
        see="naive-bayes-counting",
        edits={"X[y == k]": "(X > 0)[y == k]"},
    ),
    Mistake(
        "term_counts",
        "empty classes dropped",
        "You make a row only for the classes that occur in `y`. Row k must belong to class k, so "
        "a class with no documents gets a row of zeros.",
        see="naive-bayes-counting",
        edits={"range(n_classes)": "np.unique(y)"},
    ),
    Mistake(
        "term_counts",
        "matrix made dense",
        "Your counts are right, but you build a large dense array, as when `X` is made dense, and "
        "a real corpus does not fit in memory that way. Select and add its rows while it is still "
        "sparse.",
        see="naive-bayes-counting",
        edits={"return np.array": "X = X.toarray()\n    return np.array"},
    ),
    Mistake(
        "multinomial_likelihoods",
        "denominator grows by 1",
        "You add α to every count but only 1 to the total, so the rows sum to more than one. Each "
        "of the |V| terms has gained α, and the total must gain all of that.",
        see="naive-bayes-smoothing",
        edits={"alpha * n_terms": "1"},
    ),
    Mistake(
        "multinomial_likelihoods",
        "denominator grows by alpha",
        "You add α to every count but only one α to the total, so the rows sum to more than one. "
        "Each of the |V| terms has gained α, and the total must gain all of that.",
        see="naive-bayes-smoothing",
        edits={"alpha * n_terms": "alpha"},
    ),
    Mistake(
        "multinomial_likelihoods",
        "denominator grows by |V|",
        "You add |V| to the total whatever α is, so the rows sum to one only when α is 1. The "
        "total gains α for each term.",
        see="naive-bayes-smoothing",
        edits={"alpha * n_terms": "n_terms"},
    ),
    Mistake(
        "multinomial_likelihoods",
        "denominator not smoothed",
        "You add α to the counts but divide by the old total, so the rows sum to more than one. "
        "The invented counts belong in the total too.",
        see="naive-bayes-smoothing",
        edits={" + alpha * n_terms": ""},
    ),
    Mistake(
        "multinomial_likelihoods",
        "vocabulary of the class",
        "You take |V| to be the number of terms seen in the class. Smoothing gives α to every "
        "term of the whole vocabulary, above all to those that the class never used.",
        see="naive-bayes-smoothing",
        edits={"counts.shape[1]": "(counts > 0).sum(axis=1, keepdims=True)"},
    ),
    Mistake(
        "multinomial_likelihoods",
        "normalised over classes",
        "Your columns sum to one, which estimates the class given the term. The likelihood is the "
        "term given the class, so each row sums to one.",
        see="naive-bayes-counting",
        edits={"axis=1": "axis=0", "shape[1]": "shape[0]"},
    ),
    Mistake(
        "multinomial_log_joint",
        "prior left out",
        "Your scores are the log likelihoods alone, which treats all classes as equally common. "
        "The joint includes the prior.",
        see="naive-bayes-rule",
        edits={"np.log(priors) + ": ""},
    ),
    Mistake(
        "multinomial_log_joint",
        "prior not in log space",
        "You add the prior itself to the log likelihood. Every factor of the product becomes a "
        "logarithm, the prior included.",
        see="naive-bayes-log-space",
        edits={"np.log(priors)": "priors"},
    ),
    Mistake(
        "multinomial_log_joint",
        "repeats ignored",
        "You count each term once, however often it occurs. In the multinomial model every token "
        "is a factor.",
        see="naive-bayes-independence",
        edits={"X @": "(X > 0) @"},
    ),
    Mistake(
        "multinomial_log_joint",
        "logarithm taken after multiplying",
        "A long document scores minus infinity, as when the probabilities are multiplied and "
        "underflow to 0 before the logarithm is taken. Take logarithms first, and add.",
        see="naive-bayes-log-space",
        body="""
            powers = likelihoods ** X.toarray()[:, None, :]
            return np.log(priors * powers.prod(axis=2))
        """,
    ),
    Mistake(
        "multinomial_log_joint",
        "logarithm of a sum",
        "You add up the likelihoods and take the logarithm of the sum. The likelihoods are "
        "multiplied, so it is their logarithms that are added.",
        see="naive-bayes-log-space",
        edits={"X @ np.log(likelihoods).T": "np.log(X @ likelihoods.T)"},
    ),
    Mistake(
        "logsumexp",
        "no shift",
        "Very negative entries underflow to 0 and large ones overflow, as when they are "
        "exponentiated as they are. Take each row's largest entry out of the sum first.",
        see="naive-bayes-log-space",
        body="return np.log(np.exp(z).sum(axis=1))",
    ),
    Mistake(
        "logsumexp",
        "shift not added back",
        "Each result is out by its row's largest entry, as when that is subtracted and never "
        "restored. It was a factor of the sum, so it must be added to the logarithm.",
        see="naive-bayes-log-space",
        edits={"return shift + ": "return "},
    ),
    Mistake(
        "logsumexp",
        "one shift for all rows",
        "A row far below the others underflows, as when every row is shifted by the largest entry "
        "of the whole array. Each row needs its own shift.",
        see="naive-bayes-log-space",
        edits={"z.max(axis=1)": "np.full(len(z), z.max())"},
    ),
    Mistake(
        "logsumexp",
        "shift by the smallest entry",
        "A row whose entries are far apart overflows, as when it is shifted by its smallest "
        "entry. Shifting by the largest keeps every exponent at 0 or below.",
        see="naive-bayes-log-space",
        edits={"z.max(": "z.min("},
    ),
    Mistake(
        "multinomial_log_evidence",
        "product of the words' marginals",
        "You multiply the words' overall probabilities, as if words were independent outright. "
        "They are independent only given the class: multiply within each class, then add over the "
        "classes.",
        see="naive-bayes-counting",
        body="return X @ np.log(priors @ likelihoods)",
    ),
    Mistake(
        "multinomial_log_evidence",
        "log joints added",
        "You add the log joints, which multiplies the joints. The evidence is the sum of the "
        "joints themselves.",
        see="naive-bayes-log-space",
        edits={"logsumexp(log_joint)": "np.sum(log_joint, axis=1)"},
    ),
    Mistake(
        "multinomial_log_evidence",
        "best class only",
        "You return the largest log joint. The document might have come from any class, so the "
        "evidence adds up all their joints.",
        see="naive-bayes-rule",
        edits={"logsumexp(log_joint)": "np.max(log_joint, axis=1)"},
    ),
    Mistake(
        "multinomial_log_evidence",
        "joints underflow",
        "A long document gets minus infinity, as when the joints are added outside log space and "
        "all underflow to 0. This sum is what log-sum-exp is for.",
        see="naive-bayes-log-space",
        edits={"logsumexp(log_joint)": "np.log(np.exp(log_joint).sum(axis=1))"},
    ),
    Mistake(
        "multinomial_log_evidence",
        "log-sum-exp with one shift",
        "A row far below the others underflows, as when log-sum-exp shifts every row by the "
        "largest entry of the whole array. Each row needs its own shift.",
        see="naive-bayes-log-space",
        body="""
            z = multinomial_log_joint(X, priors, likelihoods)
            return z.max() + np.log(np.exp(z - z.max()).sum(axis=1))
        """,
    ),
    Mistake(
        "posteriors",
        "joints underflow",
        "A long document gets NaN, as when its joints all underflow and 0 is divided by 0. Only "
        "the differences between its log joints matter, so shift them first.",
        see="naive-bayes-log-space",
        edits={" - log_joint.max(axis=1, keepdims=True)": ""},
    ),
    Mistake(
        "posteriors",
        "evidence left out",
        "You return the joints. The evidence may be dropped when choosing a class, but a "
        "probability must be divided by it.",
        see="naive-bayes-rule",
        body="return np.exp(log_joint)",
    ),
    Mistake(
        "posteriors",
        "logarithms normalised",
        "You divide the log joints by their sum. The rows do sum to one, but the least probable "
        "class gets the largest share. It is the joints, not their logarithms, that are "
        "normalised.",
        see="naive-bayes-log-space",
        body="return log_joint / log_joint.sum(axis=1, keepdims=True)",
    ),
    Mistake(
        "posteriors",
        "one shift for all rows",
        "A long document beside a short one gets NaN, as when every row is shifted by the largest "
        "entry of the whole array. Each row needs its own shift.",
        see="naive-bayes-log-space",
        edits={"log_joint.max(axis=1, keepdims=True)": "log_joint.max()"},
    ),
    Mistake(
        "posteriors",
        "normalised over documents",
        "Your columns sum to one. A posterior shares one document's probability among the "
        "classes, so each row sums to one.",
        see="naive-bayes-rule",
        edits={"max(axis=1": "max(axis=0", "sum(axis=1": "sum(axis=0"},
    ),
    Mistake(
        "posteriors",
        "log-sum-exp with one shift",
        "A row far below the others gets no finite result, as when log-sum-exp shifts every row "
        "by the largest entry of the whole array. Each row needs its own shift.",
        see="naive-bayes-log-space",
        body="""
            m = log_joint.max()
            log_evidence = m + np.log(np.exp(log_joint - m).sum(axis=1, keepdims=True))
            return np.exp(log_joint - log_evidence)
        """,
    ),
    Mistake(
        "predict",
        "least probable class",
        "You pick the most negative score. Log probabilities are negative, and the most probable "
        "class has the one nearest to 0.",
        see="naive-bayes-rule",
        edits={"argmax": "argmin"},
    ),
    Mistake(
        "predict",
        "best document for each class",
        "You return one entry for each class. Each row is a document, and the choice is among its "
        "columns.",
        see="naive-bayes-rule",
        edits={"axis=1": "axis=0"},
    ),
    Mistake(
        "predict",
        "joints underflow",
        "A long document gets class 0 whatever its scores, as when they are exponentiated and all "
        "tie at 0. The logarithm keeps the order, and the log joints can be compared as they are.",
        see="naive-bayes-log-space",
        edits={"argmax(log_joint": "argmax(np.exp(log_joint)"},
    ),
    Mistake(
        "predict",
        "ties go to the last class",
        "When classes tie you choose the highest-numbered. The exercise asks for the lowest.",
        see="naive-bayes-rule",
        body="return log_joint.shape[1] - 1 - np.argmax(log_joint[:, ::-1], axis=1)",
    ),
    Mistake(
        "bernoulli_likelihoods",
        "denominator grows by alpha|V|",
        "You add α|V| to the denominator, as in the multinomial model. Here each term is its own "
        "coin with two outcomes, present and absent, and each outcome gains α.",
        see="naive-bayes-bernoulli",
        edits={"2 * alpha": "X.shape[1] * alpha"},
    ),
    Mistake(
        "bernoulli_likelihoods",
        "denominator grows by alpha",
        "You add only α to the denominator, so a term found in every document of a class gets "
        "probability 1. Absence is an outcome too, and also gains α.",
        see="naive-bayes-bernoulli",
        edits={"2 * alpha": "alpha"},
    ),
    Mistake(
        "bernoulli_likelihoods",
        "denominator grows by 1",
        "You add 1 to the denominator, so the smoothed probabilities of presence and absence do "
        "not sum to one. Each of those two outcomes gains α.",
        see="naive-bayes-bernoulli",
        edits={"2 * alpha": "1"},
    ),
    Mistake(
        "bernoulli_likelihoods",
        "denominator grows by 2",
        "You add 2 to the denominator whatever α is, which is right only when α is 1. Each of the "
        "two outcomes gains α.",
        see="naive-bayes-bernoulli",
        edits={"2 * alpha": "2"},
    ),
    Mistake(
        "bernoulli_likelihoods",
        "tokens counted, not documents",
        "You count every occurrence of a term, which can give a probability above 1. The "
        "Bernoulli model counts the documents that contain it.",
        see="naive-bayes-bernoulli",
        edits={"X > 0": "X"},
    ),
    Mistake(
        "bernoulli_likelihoods",
        "class totals cut to 1",
        "You only ask whether a term occurs anywhere in the class, as when totals are cut to 1 "
        "after summing. Mark presence in each document first, and then count the documents.",
        see="naive-bayes-bernoulli",
        edits={"(with_term + alpha)": "((with_term > 0) + alpha)"},
    ),
    Mistake(
        "bernoulli_likelihoods",
        "divided by all documents",
        "You divide by the size of the whole training set. The likelihood is conditional on the "
        "class, so only that class's documents count.",
        see="naive-bayes-bernoulli",
        edits={"(sizes +": "(len(y) +"},
    ),
    Mistake(
        "bernoulli_log_joint",
        "absent terms ignored",
        "You score only the terms that are present. In the Bernoulli model each absent term is "
        "evidence too, with probability 1 - p.",
        see="naive-bayes-bernoulli",
        body="return np.log(priors) + (X > 0) @ np.log(likelihoods).T",
    ),
    Mistake(
        "bernoulli_log_joint",
        "counts used for presence",
        "You weight each term by its count. The Bernoulli model sees only whether a term is "
        "present, so a repeat must change nothing.",
        see="naive-bayes-bernoulli",
        edits={"(X > 0)": "X"},
    ),
    Mistake(
        "bernoulli_log_joint",
        "present terms also scored as absent",
        "Each term present is scored with both ln p and ln(1 - p), as when ln p is just added to "
        "the blank document's score. A term is present or absent, so only one of the two belongs.",
        see="naive-bayes-bernoulli",
        edits={"(present - absent)": "present"},
    ),
    Mistake(
        "bernoulli_log_joint",
        "prior left out",
        "Your scores are the log likelihoods alone, which treats all classes as equally common. "
        "The joint includes the prior.",
        see="naive-bayes-rule",
        edits={"np.log(priors) + ": ""},
    ),
    Mistake(
        "bernoulli_log_joint",
        "matrix made dense",
        "Your scores are right, but you build a large dense array, such as one of presences or "
        "absences, which does not fit in memory for a real corpus. Regroup the sum so that it "
        "visits only the terms present.",
        see="naive-bayes-bernoulli",
        body="""
            b = X.toarray() > 0
            return np.log(priors) + b @ np.log(likelihoods).T + ~b @ np.log(1 - likelihoods).T
        """,
    ),
]
