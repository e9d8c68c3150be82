"""Plausible wrong answers to a7-newsgroups, each with what it misunderstands."""

from textclf_course.assignments.mistakes import Mistake

SPECIFICATION = "two-models-specification"
ABLATION = "past-the-baseline-ablation"
ERRORS = "past-the-baseline-errors"
ENSEMBLE = "past-the-baseline-ensemble"

_ONE_PIPELINE = """\
from sklearn.naive_bayes import MultinomialNB
model = make_pipeline({steps})
return model.fit(train_texts, train_labels).predict(test_texts)
"""

MISTAKES = [
    Mistake(
        "top_terms",
        "ranked by document frequency",
        "You rank terms by how many texts contain them. The models rank by total count, so a "
        "term that occurs three times in one text counts three times.",
        see=SPECIFICATION,
        edits={"in analyse(text)": "in set(analyse(text))"},
    ),
    Mistake(
        "top_terms",
        "column numbers taken for counts",
        "You keep the terms that come last in the alphabet, as when the values of `vocabulary_` "
        "are taken for counts. They are column numbers; the counts are in the matrix.",
        see="two-models-specification",
        edits={
            "sorted(totals, key=lambda term: (-totals[term], term))": "sorted(totals, reverse=True)"
        },
    ),
    Mistake(
        "top_terms",
        "ties in first-seen order",
        "Among equal counts you keep the term that was seen first, as `Counter.most_common` does. "
        "The vocabulary then depends on the order of the texts. Break ties alphabetically.",
        see=SPECIFICATION,
        edits={"(-totals[term], term)": "-totals[term]"},
    ),
    Mistake(
        "top_terms",
        "longest n-grams only",
        "You keep only n-grams of the greatest length. A model with bigrams has unigrams too.",
        see="bag-of-words-ngrams",
        edits={"(1, ngrams)": "(ngrams, ngrams)"},
    ),
    Mistake(
        "top_terms",
        "stop words kept",
        "Your terms include stop words. scikit-learn removes them only when asked.",
        see="bag-of-words-stop-words",
        edits={', stop_words="english"': ""},
    ),
    Mistake(
        "tfidf_features",
        "refitted on the test texts",
        "You learn a second idf from the test texts, so a word's value there is on a different "
        "scale from the one that the weights were trained on. Test texts are only transformed.",
        see=SPECIFICATION,
        edits={"vectorizer.transform(test_texts)": "vectorizer.fit_transform(test_texts)"},
    ),
    Mistake(
        "tfidf_features",
        "idf from both splits",
        "Your idf counts the test texts as well as the training texts. That lets the test set "
        "leak into the model: everything learned must come from the training texts.",
        see=SPECIFICATION,
        edits={
            "fit_transform(train_texts)": "fit(train_texts + test_texts).transform(train_texts)"
        },
    ),
    Mistake(
        "tfidf_features",
        "columns chosen after normalising",
        "You normalise each row over every term, and pick the columns of `terms` afterwards, so "
        "the rows are too short. Fix the vocabulary first.",
        see="two-models-specification",
        body="""
            plain = dict(ngram_range=(1, ngrams), stop_words="english")
            seen = TfidfVectorizer(**plain).fit(train_texts).vocabulary_
            vectorizer = TfidfVectorizer(**plain, vocabulary=list(dict.fromkeys([*terms, *seen])))
            both = vectorizer.fit_transform(train_texts), vectorizer.transform(test_texts)
            return tuple(matrix[:, : len(terms)] for matrix in both)
        """,
    ),
    Mistake(
        "tfidf_features",
        "bigrams never formed",
        "Your bigram columns are all zero, as when a vectoriser is given a vocabulary that lists "
        "bigrams, but not the n-gram range that makes it look for them.",
        see="bag-of-words-ngrams",
        edits={"ngram_range=(1, ngrams), ": ""},
    ),
    Mistake(
        "tfidf_features",
        "stop words left in bigrams",
        'You form bigrams with the stop words still in place, so "ride the bike" never yields '
        '"ride bike". The stop list matters even when the vocabulary is given.',
        see=SPECIFICATION,
        edits={'stop_words="english", ': ""},
    ),
    Mistake(
        "fit_softmax",
        "C without N",
        "Your penalty is N times too weak. scikit-learn's C multiplies the summed loss, while the "
        "course's penalties are added to the mean loss.",
        see="regularisation-scikit-learn",
        edits={"(len(y) * (l1 + 2 * l2))": "(l1 + 2 * l2)"},
    ),
    Mistake(
        "fit_softmax",
        "the half in L2 forgotten",
        "Your L2 penalty is half as strong as it should be. scikit-learn penalises half the "
        "squared norm, and the course penalises all of it.",
        see="regularisation-scikit-learn",
        edits={"2 * l2": "l2"},
    ),
    Mistake(
        "fit_softmax",
        "C taken for the strength",
        "Your model is the one whose C is the penalty's strength. C works the other way: a larger "
        "C is a weaker penalty, and the conversion involves the number of documents.",
        see="regularisation-scikit-learn",
        edits={"1 / (len(y) * (l1 + 2 * l2))": "l1 + l2"},
    ),
    Mistake(
        "ablation_plan",
        "changes accumulate",
        "Each of your variants keeps the changes made before it, so its score mixes several "
        "effects. Every variant should begin afresh from the start.",
        see=ABLATION,
        body="""\
plan, current = {}, dict(start)
for name in start:
    if start[name] != other[name]:
        current[name] = other[name]
        plan[name] = dict(current)
return plan
""",
    ),
    Mistake(
        "ablation_plan",
        "one dict shared by all variants",
        "Each change shows in every one of your variants, as when they are all the same dict. "
        "Each needs its own copy of the start, with one change.",
        see=ABLATION,
        body="""\
plan, current = {}, dict(start)
for name in start:
    if start[name] != other[name]:
        current[name] = other[name]
        plan[name] = current
return plan
""",
    ),
    Mistake(
        "ablation_plan",
        "from the wrong end",
        "You start from `other` and take one setting from `start`. That is a different "
        "experiment: when settings interact, the two ends give different effects.",
        see=ABLATION,
        edits={"start | {name: other[name]}": "other | {name: start[name]}"},
    ),
    Mistake(
        "ablation_effects",
        "confounded runs counted",
        "You credit one setting with the effect of a run that changed several. Such a run cannot "
        "say which change was responsible.",
        see=ABLATION,
        edits={"len(changed) == 1": "changed"},
    ),
    Mistake(
        "ablation_effects",
        "the first run taken for the start",
        "You measure each effect from the first run in the list. Measure it from the run whose "
        "settings equal `start`, wherever that stands.",
        see="past-the-baseline-ablation",
        edits={"next(accuracy for settings, accuracy in runs if settings == start)": "runs[0][1]"},
    ),
    Mistake(
        "ablation_effects",
        "per cent for points",
        "You give the change relative to the starting accuracy. Points are a plain difference: "
        "from 50% to 55% is 5 points, though it is a rise of 10 per cent.",
        see=ABLATION,
        edits={"(accuracy - base)": "(accuracy - base) / base"},
    ),
    Mistake(
        "ablation_effects",
        "fractions for points",
        "Your effects are a hundred times too small. A point is one hundredth of accuracy, so "
        "from 0.50 to 0.55 is 5 points.",
        see=ABLATION,
        edits={"100 * (accuracy - base)": "accuracy - base"},
    ),
    Mistake(
        "ablation_effects",
        "sign reversed",
        "You subtract the run from the start, so a harmful change looks helpful.",
        see=ABLATION,
        edits={"accuracy - base": "base - accuracy"},
    ),
    Mistake(
        "strongest_terms",
        "ranked by absolute weight",
        "You rank by the size of the weight. A large negative weight is evidence against the "
        "class, so its term does not describe the class.",
        see=ERRORS,
        edits={"-row": "-np.abs(row)", "row[j] > 0": "row[j] != 0"},
    ),
    Mistake(
        "strongest_terms",
        "padded with unused terms",
        "You fill each list up with terms whose weight is zero or negative. Under L1 most weights "
        "are zero, and those terms are no evidence for the class.",
        see=ERRORS,
        edits={" if row[j] > 0": ""},
    ),
    Mistake(
        "strongest_terms",
        "ties reversed",
        "Equal weights come out in reverse order, as when an upward sort is reversed. Sort so "
        "that the largest come first, with a stable sort.",
        see=ERRORS,
        edits={'np.argsort(-row, kind="stable")': "np.argsort(row)[::-1]"},
    ),
    Mistake(
        "top_confusions",
        "diagonal included",
        "You list pairs where the prediction is right. Those lie on the diagonal of the confusion "
        "matrix, and they are not errors.",
        see="two-models-confusion",
        edits={" if actual != guess": ""},
    ),
    Mistake(
        "top_confusions",
        "actual and predicted swapped",
        "Your tuples have the predicted class first. Rows are actual classes and columns are "
        "predicted ones, and the matrix is not symmetric.",
        see="evaluation-confusion-matrix",
        edits={"zip(y_true.tolist(), y_pred.tolist()": "zip(y_pred.tolist(), y_true.tolist()"},
    ),
    Mistake(
        "top_confusions",
        "ties in first-seen order",
        "Among equal counts you list first the error that occurred first, as "
        "`Counter.most_common` does. Shuffling the posts would then change your answer. Break "
        "ties by the classes.",
        see="two-models-confusion",
        edits={"(-counts[pair], pair)": "-counts[pair]"},
    ),
    Mistake(
        "worst_errors",
        "positions among the errors",
        "You return positions within the list of errors, not rows of the original array, so they "
        "point at the wrong posts.",
        see=ERRORS,
        edits={"wrong[order]": "order"},
    ),
    Mistake(
        "worst_errors",
        "ranked by loss",
        "You rank by how little probability the actual class got. That is the largest loss. With "
        "more than two classes it differs from the confidence in the class that was predicted.",
        see=ERRORS,
        edits={"-probabilities[wrong].max(axis=1)": "probabilities[wrong, y_true[wrong]]"},
    ),
    Mistake(
        "accuracy_by_length",
        "edges end their bands",
        "A text whose length equals an edge goes into your lower band. Each edge begins a band; "
        "otherwise one-word posts are mixed with blank ones.",
        see=ERRORS,
        edits={"texts], edges)": "texts], edges, right=True)"},
    ),
    Mistake(
        "accuracy_by_length",
        "length in characters",
        "You measure length in characters. The bands are in words, and a post of nothing but "
        "white space has none.",
        see=ERRORS,
        edits={"len(text.split())": "len(text)"},
    ),
    Mistake(
        "accuracy_by_length",
        "split at single spaces",
        'Your word counts are those of `split(" ")`, which finds one word in an empty text and '
        "does not split at line breaks. With no argument, `split` cuts at any run of white space.",
        see=ERRORS,
        edits={"text.split()": 'text.split(" ")'},
    ),
    Mistake(
        "accuracy_by_length",
        "empty band scored as zero",
        "You give an empty band an accuracy of 0, which reads as a model that is always wrong "
        "there. With no texts, the accuracy is unknown.",
        see=ERRORS,
        edits={"else None": "else 0.0"},
    ),
    Mistake(
        "fit_predict",
        "the baseline itself",
        "Your predictions are the baseline's. To pass it, add evidence that it lacks, such as a "
        "second model that sees the text differently.",
        see=ENSEMBLE,
        edits={"(s + 0.1 * z)": "s"},
    ),
    Mistake(
        "fit_predict",
        "untuned logistic regression",
        "Your predictions are those of scikit-learn's defaults. With unit-length rows and few "
        "posts, C = 1 is a strong penalty. Tune it on held-out posts, and try the baseline too.",
        see=ENSEMBLE,
        body=_ONE_PIPELINE.format(steps="TfidfVectorizer(), LogisticRegression()"),
    ),
    Mistake(
        "fit_predict",
        "oversmoothed Naive Bayes",
        "Your predictions are those of multinomial Naive Bayes on TF-IDF with alpha = 1. TF-IDF "
        "values are far smaller than counts, so that much smoothing drowns the evidence.",
        see="naive-bayes-smoothing",
        body=_ONE_PIPELINE.format(steps="TfidfVectorizer(), MultinomialNB()"),
    ),
]
