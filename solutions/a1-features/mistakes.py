"""Plausible wrong answers to the exercises of a1-features."""

from textclf_course.assignments.mistakes import Mistake

MISTAKES = [
    Mistake(
        "tokenize",
        "no lower-casing",
        'Your tokens keep their capitals, so "The" and "the" would get separate columns. '
        "Lower-case the text first.",
        see="bag-of-words-tokens",
        edits={"text.lower()": "text"},
    ),
    Mistake(
        "tokenize",
        "split at spaces",
        'You split at white space, so punctuation stays attached and "go!" differs from "go". '
        "A token is a run of word characters.",
        see="bag-of-words-tokens",
        edits={r're.findall(r"\w\w+", text.lower())': "text.lower().split()"},
    ),
    Mistake(
        "tokenize",
        "one-letter tokens kept",
        'You keep runs of one character, such as "a" or the "t" of "can\'t". The rule asks for '
        "two or more.",
        see="bag-of-words-tokens",
        edits={r"\w\w+": r"\w+"},
    ),
    Mistake(
        "tokenize",
        "contractions kept whole",
        'You keep "can\'t" in one piece. That is often better for sentiment, but it is not the '
        'default rule, under which an apostrophe separates tokens and "can\'t" becomes "can".',
        see="bag-of-words-stop-words",
        edits={r"\w\w+": r"\w[\w']+"},
    ),
    Mistake(
        "tokenize",
        "English letters only",
        "Your tokens hold only a to z. Digits, underscores and the letters of every alphabet are "
        "word characters too.",
        see="bag-of-words-tokens",
        edits={r"\w\w+": "[a-z]{2,}"},
    ),
    Mistake(
        "tokenize",
        "punctuation deleted",
        'You delete punctuation, which glues its neighbours together: "re-run" becomes '
        '"rerun". It should separate them.',
        see="bag-of-words-tokens",
        edits={"text.lower()": r're.sub(r"[^\w\s]", "", text.lower())'},
    ),
    Mistake(
        "tokenize",
        "English letters and digits only",
        "Your tokens hold only a to z and the digits. Underscores and the letters of every "
        "alphabet are word characters too.",
        see="bag-of-words-tokens",
        edits={r"\w\w+": "[a-z0-9]{2,}"},
    ),
    Mistake(
        "remove_stop_words",
        "a standard stop list",
        "You remove the words of scikit-learn's English list, whatever `stop_words` holds. "
        'That list deletes "not", which is why the caller must be able to choose.',
        see="bag-of-words-stop-words",
        body="""
            from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
            return [token for token in tokens if token not in ENGLISH_STOP_WORDS]
        """,
    ),
    Mistake(
        "remove_stop_words",
        "repeats lost",
        "Each token appears only once in your result. Repeats must stay, or every count would "
        "be 1.",
        see="bag-of-words-stop-words",
        edits={"in tokens if": "in dict.fromkeys(tokens) if"},
    ),
    Mistake(
        "remove_stop_words",
        "removal during the loop",
        "The token after each one removed goes unchecked, as when items are removed from a list "
        "while looping over it. Build a new list, and check every token.",
        see="bag-of-words-stop-words",
        body="""
            kept = list(tokens)
            for token in kept:
                if token in stop_words:
                    kept.remove(token)
            return kept
        """,
    ),
    Mistake(
        "ngrams",
        "last n-gram missed",
        "The last n-gram of each length is missing. A document of m tokens has m - n + 1 "
        "windows, not m - n.",
        see="bag-of-words-ngrams",
        edits={"len(tokens) - n + 1": "len(tokens) - n"},
    ),
    Mistake(
        "ngrams",
        "upper length left out",
        "You stop one length early, as when `high` is the end of a `range`, which leaves its end "
        "out. `ngram_range` includes `high`.",
        see="bag-of-words-ngrams",
        edits={"high + 1": "high"},
    ),
    Mistake(
        "ngrams",
        "windows run off the end",
        "Your last windows hold fewer than n tokens. A slice past the end of a list is cut "
        "short without an error, so the window must stop earlier.",
        see="bag-of-words-ngrams",
        edits={"len(tokens) - n + 1": "len(tokens)"},
    ),
    Mistake(
        "ngrams",
        "windows do not overlap",
        "You cut the tokens into blocks of n. The window moves one token at a time, so "
        "neighbouring n-grams overlap.",
        see="bag-of-words-ngrams",
        edits={"range(len(tokens) - n + 1)": "range(0, len(tokens) - n + 1, n)"},
    ),
    Mistake(
        "ngrams",
        "lower length ignored",
        "You always start from unigrams. The shortest n-grams should have `low` tokens.",
        see="bag-of-words-ngrams",
        edits={"range(low,": "range(1,"},
    ),
    Mistake(
        "ngrams",
        "tuples for strings",
        "Your n-grams are tuples. Each should be one string, with spaces between its tokens, "
        "so that it is a term like any other.",
        see="bag-of-words-ngrams",
        edits={'" ".join(': "tuple("},
    ),
    Mistake(
        "build_vocabulary",
        "columns from 1",
        "Your columns start at 1. They index a matrix, so they run from 0 to one less than "
        "the number of terms.",
        see="bag-of-words-vocabulary",
        edits={"enumerate(terms)": "enumerate(terms, 1)"},
    ),
    Mistake(
        "build_vocabulary",
        "order ignored",
        'You sort the terms even when `order` is "first_seen". Then they should be numbered '
        "as they first appear.",
        see="bag-of-words-vocabulary",
        edits={'order == "alphabetical"': "True"},
    ),
    Mistake(
        "build_vocabulary",
        "min_df counts occurrences",
        "You compare `min_df` with a term's total count. It is a number of documents: repeats "
        "within one document count once.",
        see="bag-of-words-pruning",
        edits={"containing[term] >=": "totals[term] >="},
    ),
    Mistake(
        "build_vocabulary",
        "max_features counts documents",
        "You rank terms for `max_features` by how many documents contain them. It ranks by "
        "total occurrences; only `min_df` counts documents.",
        see="bag-of-words-pruning",
        edits={"-totals[term]": "-containing[term]"},
    ),
    Mistake(
        "build_vocabulary",
        "ties by first appearance",
        "Among equally frequent terms you keep those seen first, as `Counter.most_common` "
        "does, so shuffling the corpus would change the vocabulary. Ties go to the term that "
        "is first alphabetically.",
        see="bag-of-words-pruning",
        edits={"(-totals[term], term)": "-totals[term]"},
    ),
    Mistake(
        "build_vocabulary",
        "ties in reverse",
        "Among equally frequent terms you keep the last in the alphabet, as when reversing a sort "
        "reverses its tie-break too. Keep the first.",
        see="bag-of-words-pruning",
        edits={"(-totals[term], term))": "(totals[term], term), reverse=True)"},
    ),
    Mistake(
        "build_vocabulary",
        "max_features before min_df",
        "You choose the commonest terms from all of them, so terms that fail `min_df` use up "
        "places. Apply `min_df` first.",
        see="bag-of-words-pruning",
        edits={"ranked = sorted(terms,": "ranked = sorted(totals,"},
    ),
    Mistake(
        "build_vocabulary",
        "gaps after pruning",
        "Your columns have gaps, as when terms are numbered and then pruned. Number only the "
        "survivors.",
        see="bag-of-words-pruning",
        edits={
            "sorted(terms)": ("sorted(terms)\n        totals = sorted(totals)"),
            "enumerate(terms)": "enumerate(totals) if term in terms",
        },
    ),
    Mistake(
        "count_matrix",
        "presence for counts",
        "Every entry is 0 or 1. A term that occurs twice in a document should count 2.",
        see="bag-of-words-counts",
        edits={"values.append(count)": "values.append(1)"},
    ),
    Mistake(
        "count_matrix",
        "shape not given",
        "Empty rows and unused columns at the end are missing, as when SciPy is given no shape "
        "and stops at the last entry that it was told about.",
        see="bag-of-words-sparsity",
        edits={", shape=shape": ""},
    ),
    Mistake(
        "count_matrix",
        "unseen terms in column 0",
        "You count unseen terms in column 0, which belongs to a real term. They have no "
        "column and are dropped.",
        see="bag-of-words-unseen",
        edits={"if term in vocabulary": "if True", "vocabulary[term]": "vocabulary.get(term, 0)"},
    ),
    Mistake(
        "count_matrix",
        "unseen terms raise",
        "An unseen term raises a KeyError, as when every term is looked up. New texts nearly "
        "always hold some: skip them.",
        see="bag-of-words-unseen",
        edits={"if term in vocabulary": "if True"},
    ),
    Mistake(
        "count_matrix",
        "columns in key order",
        "You take a term's column from its position among the dict's keys. The column is the "
        "value stored for it.",
        see="bag-of-words-vocabulary",
        edits={"vocabulary[term]": "list(vocabulary).index(term)"},
    ),
    Mistake(
        "count_matrix",
        "dense result",
        "Your counts are right but dense. Nearly all of a real count matrix is zeros, and "
        "storing them takes hundreds of times the memory.",
        see="bag-of-words-sparsity",
        edits={"shape=shape)": "shape=shape).toarray()"},
    ),
    Mistake(
        "unseen_rate",
        "distinct terms counted",
        "You count each distinct term once. The rate is over occurrences: an unseen word used "
        "three times is three tokens lost.",
        see="bag-of-words-unseen",
        edits={"= [term": "= {term", "in document]": "in document}"},
    ),
    Mistake(
        "unseen_rate",
        "mean of the documents' rates",
        "You average the documents' own rates, so a one-word document weighs as much as a "
        "long one. Pool all the terms first.",
        see="bag-of-words-unseen",
        body="""
            rates = [np.mean([term not in vocabulary for term in d]) for d in documents if d]
            return float(np.mean(rates)) if rates else 0.0
        """,
    ),
    Mistake(
        "unseen_rate",
        "share of known terms",
        "You return the share of terms that the vocabulary does contain. The exercise asks "
        "for the rest.",
        see="bag-of-words-unseen",
        edits={"term not in": "term in"},
    ),
    Mistake(
        "unseen_rate",
        "repeats within a document dropped",
        "You count a term once in each document. The rate is over occurrences, so repeats within "
        "a document count too.",
        see="bag-of-words-unseen",
        edits={"in document]": "in set(document)]"},
    ),
    Mistake(
        "presence_matrix",
        "counts overwritten",
        "Your values are right, but you wrote them into the caller's matrix, whose counts are now "
        "gone. A new name, or even a new matrix, can share the old one's data: work on a copy.",
        see="bag-of-words-counts",
        body="""
            present = counts
            present.data[:] = 1
            return present
        """,
    ),
    Mistake(
        "presence_matrix",
        "single occurrences lost",
        "You mark only terms that occur more than once. One occurrence is enough to be present.",
        see="bag-of-words-counts",
        edits={"counts > 0": "counts > 1"},
    ),
    Mistake(
        "term_frequency",
        "length in distinct terms",
        "You divide by the number of distinct terms in the document. Its length includes "
        "repeats, so that each row adds up to 1.",
        see="tfidf-term-frequency",
        edits={"counts.sum(axis=1)": "np.diff(counts.indptr)"},
    ),
    Mistake(
        "term_frequency",
        "columns add up to 1",
        "You divide by each term's total over the corpus. Term frequency divides by the "
        "document's length, which is a sum along its row.",
        see="tfidf-term-frequency",
        edits={"axis=1": "axis=0", "np.repeat(lengths, np.diff(tf.indptr))": "lengths[tf.indices]"},
    ),
    Mistake(
        "term_frequency",
        "divided by the largest count",
        "You divide by the document's largest count. Some books do, but this course divides "
        "by the sum of the row.",
        see="tfidf-term-frequency",
        edits={"counts.sum(axis=1)": "counts.toarray().max(axis=1)"},
    ),
    Mistake(
        "term_frequency",
        "NaN for an empty document",
        "An empty document gives NaN, as 0 / 0 does, and one NaN spoils any model trained on the "
        "matrix. Leave its row as zeros.",
        see="tfidf-term-frequency",
        body="return csr_array(counts.toarray() / counts.sum(axis=1)[:, None])",
    ),
    Mistake(
        "term_frequency",
        "lengths broadcast along the columns",
        "Your lengths are lined up with the columns, as when a plain vector is broadcast: column "
        "j meets the length of row j. To give each row its own divisor, the lengths must stand in "
        "a column.",
        see="tfidf-term-frequency",
        body="return counts / counts.sum(axis=1)",
    ),
    Mistake(
        "term_frequency",
        "small number added to the lengths",
        "Your values are slightly too small, as they are when a small number is added to every "
        "length. Only an empty row needs special care.",
        see="tfidf-term-frequency",
        edits={"counts.sum(axis=1)": "counts.sum(axis=1) + 1e-8"},
    ),
    Mistake(
        "sublinear_term_frequency",
        "ln(1 + count)",
        "You compute ln(1 + count). The 1 goes outside the logarithm, so that a single "
        "occurrence still gives 1.",
        see="tfidf-sublinear",
        edits={"1 + np.log(tf.data)": "np.log(1 + tf.data)"},
    ),
    Mistake(
        "sublinear_term_frequency",
        "the 1 left out",
        "You compute ln(count), which turns a single occurrence into 0, as if the term were "
        "absent.",
        see="tfidf-sublinear",
        edits={"1 + np.log(tf.data)": "np.log(tf.data)"},
    ),
    Mistake(
        "sublinear_term_frequency",
        "rounded to integers",
        "Your values have lost their fractions, as when they are written into a copy of an "
        "integer matrix. The result must hold floats throughout.",
        see="tfidf-sublinear",
        edits={"counts.astype(float)": "counts.copy()", "tf.data = ": "tf.data[:] = "},
    ),
    Mistake(
        "inverse_document_frequency",
        "smoothed idf",
        "Your values match scikit-learn's smoothed idf. This exercise asks for ln(N / n_t).",
        see="tfidf-two-conventions",
        body="return np.log((1 + counts.shape[0]) / (1 + (counts > 0).sum(axis=0))) + 1",
    ),
    Mistake(
        "inverse_document_frequency",
        "occurrences for documents",
        "You use a term's total count for n_t. It is the number of documents that contain the "
        "term, however often each repeats it.",
        see="tfidf-idf",
        edits={"(counts > 0).sum": "counts.sum"},
    ),
    Mistake(
        "inverse_document_frequency",
        "base-10 logarithm",
        "You use the base-10 logarithm. In this course ln is the natural logarithm.",
        see="tfidf-idf",
        edits={"np.log(": "np.log10("},
    ),
    Mistake(
        "inverse_document_frequency",
        "ratio upside down",
        "You compute ln(n_t / N), which is never positive and is lowest for rare terms. It is "
        "the inverse frequency that we want.",
        see="tfidf-idf",
        edits={"n_documents / containing[seen]": "containing[seen] / n_documents"},
    ),
    Mistake(
        "inverse_document_frequency",
        "N is the number of terms",
        "You take N from the columns. It is the number of documents, which are the rows.",
        see="tfidf-idf",
        edits={"shape[0]": "shape[1]"},
    ),
    Mistake(
        "inverse_document_frequency",
        "1 added to n_t",
        "You add 1 to every n_t to avoid dividing by zero. That changes every idf, and makes "
        "it negative for a term that is in all the documents. Treat n_t = 0 as a case of its "
        "own.",
        see="tfidf-idf",
        body="return np.log(counts.shape[0] / (1 + (counts > 0).sum(axis=0)))",
    ),
    Mistake(
        "inverse_document_frequency",
        "infinite idf",
        "A term that no document contains gets an infinite idf, as when N is divided by zero. It "
        "should get 0.",
        see="tfidf-idf",
        body="return np.log(counts.shape[0] / (counts > 0).sum(axis=0))",
    ),
    Mistake(
        "smoothed_inverse_document_frequency",
        "final 1 left out",
        "Your values are all 1 too small. The + 1 after the logarithm keeps a term that is in "
        "every document from vanishing.",
        see="tfidf-two-conventions",
        edits={"containing)) + 1": "containing))"},
    ),
    Mistake(
        "smoothed_inverse_document_frequency",
        "only n_t smoothed",
        "You add 1 to n_t but not to N. Smoothing imagines one more document, which contains "
        "every term, so both go up.",
        see="tfidf-two-conventions",
        edits={"(1 + n_documents)": "n_documents"},
    ),
    Mistake(
        "smoothed_inverse_document_frequency",
        "occurrences for documents",
        "You use a term's total count for n_t. Smoothed or not, n_t is the number of "
        "documents that contain the term.",
        see="tfidf-idf",
        edits={"(counts > 0).sum": "counts.sum"},
    ),
    Mistake(
        "tfidf",
        "idf recomputed",
        "You compute an idf from `tf` and ignore the one given. The idf is learned once, from "
        "the training set, and reused for every new document.",
        see="tfidf-product",
        edits={
            "weights = tf.astype(float)": (
                "weights = tf.astype(float)\n"
                "    idf = np.log(tf.shape[0] / np.maximum((tf > 0).sum(axis=0), 1))"
            )
        },
    ),
    Mistake(
        "tfidf",
        "rows normalised too",
        "You also scale each row to unit length. That is a separate step of scikit-learn's "
        "convention, and no part of the product.",
        see="tfidf-two-conventions",
        edits={
            "return weights": (
                "lengths = np.sqrt(weights.power(2).sum(axis=1))\n"
                "    return weights.multiply(1 / np.where(lengths > 0, lengths, 1)[:, None])"
            )
        },
    ),
    Mistake(
        "tfidf",
        "matrix product",
        "You take the matrix product of `tf` and `idf`, which adds up each row and leaves one "
        "number a document. Each entry should be multiplied by its column's idf and stay "
        "where it is.",
        see="tfidf-product",
        body="return tf @ idf",
    ),
    Mistake(
        "tfidf",
        "divided by the length again",
        "You divide each row by its sum before multiplying. `tf` already holds the term "
        "frequencies, of whichever kind the caller chose.",
        see="tfidf-product",
        edits={
            "return weights": (
                "weights.data /= np.repeat(tf.sum(axis=1), np.diff(tf.indptr))\n    return weights"
            )
        },
    ),
    Mistake(
        "normalize_rows",
        "rows add up to 1",
        "You divide each row by its sum. Unit length means that the squares add up to 1.",
        see="tfidf-two-conventions",
        edits={"np.sqrt(unit.power(2).sum(axis=1))": "unit.sum(axis=1)"},
    ),
    Mistake(
        "normalize_rows",
        "square root left out",
        "You divide by the sum of squares. The Euclidean length is its square root.",
        see="tfidf-two-conventions",
        edits={"np.sqrt(unit.power(2).sum(axis=1))": "unit.power(2).sum(axis=1)"},
    ),
    Mistake(
        "normalize_rows",
        "one length for the matrix",
        "You divide everything by the length of the whole matrix. Each row has a length of "
        "its own.",
        see="tfidf-two-conventions",
        edits={"np.repeat(lengths, np.diff(unit.indptr))": "np.linalg.norm(unit.data)"},
    ),
    Mistake(
        "normalize_rows",
        "NaN for an empty document",
        "An empty row has length 0, and dividing by it gives NaN. Leave that row as zeros.",
        see="tfidf-two-conventions",
        body="""
            rows = X.toarray()
            return csr_array(rows / np.linalg.norm(rows, axis=1, keepdims=True))
        """,
    ),
    Mistake(
        "normalize_rows",
        "lengths broadcast along the columns",
        "Your lengths are lined up with the columns, as when a plain vector is broadcast: column "
        "j meets the length of row j. To give each row its own divisor, the lengths must stand in "
        "a column.",
        see="tfidf-two-conventions",
        body="return X / np.sqrt(X.power(2).sum(axis=1))",
    ),
    Mistake(
        "normalize_rows",
        "small number added to the lengths",
        "Your values are slightly too small, as they are when a small number is added to every "
        "length. Only an empty row needs special care.",
        see="tfidf-two-conventions",
        edits={".sum(axis=1))": ".sum(axis=1)) + 1e-8"},
    ),
]
