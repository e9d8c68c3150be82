"""Ways in which a class damages a solved `toy` notebook, each with the right result."""

import json
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

from textclf_course.assignments.preprocessing import released_notebook
from textclf_course.assignments.samples import solved_notebook
from textclf_course.flags import Flag

FULL_MARKS = 15  # automatic points, of which `words` is worth 5
WRONG_WORDS = "def words(text):\n    return None"
HOSTILE_MARKDOWN = (
    "If a<b and c>d: <script>window.pwned = 1</script> <img src=x onerror='window.pwned = 1'>"
)


@dataclass(frozen=True)
class Damage:
    alter: Callable  # (notebook, release): changes the notebook, or returns the file's bytes
    points: float | None = FULL_MARKS  # the automatic score
    flags: tuple[str, ...] = ()  # exactly those that `rebuild` raises
    status: str | None = None  # why it is not graded, if it is not
    ending: str = ".ipynb"

    @property
    def student(self):
        return self.alter.__name__.replace("_", "-")

    def content(self, master):
        notebook = json.loads(json.dumps(solved_notebook(master)))
        result = self.alter(notebook, released_notebook(master))
        return to_bytes(notebook) if result is None else result


DAMAGES: list[Damage] = []


def write_damaged_class(master, folder):
    """Write one file for each kind of damage, and return the kinds by student id."""
    folder.mkdir(parents=True, exist_ok=True)
    for kind in DAMAGES:
        (folder / f"{kind.student}{kind.ending}").write_bytes(kind.content(master))
    return {kind.student: kind for kind in DAMAGES}


def to_bytes(notebook):
    return json.dumps(notebook, indent=1).encode()


def cell(notebook, name):
    return next(each for each in notebook["cells"] if each.get("id") == name)


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}


def markdown(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def insert_after(notebook, name, *cells):
    index = notebook["cells"].index(cell(notebook, name)) + 1
    notebook["cells"][index:index] = cells


def copy_of(notebook, name, **changes):
    return {**deepcopy(cell(notebook, name)), "id": "pasted", **changes}


def strip(notebook, *keys):
    notebook["metadata"] = {}
    for each in notebook["cells"]:
        each["metadata"] = {}
        for key in keys:
            each.pop(key, None)


def _damage(*flags, **expected):
    def register(alter):
        DAMAGES.append(Damage(alter, flags=flags, **expected))
        return alter

    return register


@_damage()
def undamaged(notebook, release):
    pass


@_damage(points=0)
def untouched(notebook, release):
    return to_bytes(release)


@_damage(Flag.DUPLICATE_CELL)
def answer_duplicated_then_mended(notebook, release):
    insert_after(notebook, "words-text", copy_of(notebook, "words-answer", source=WRONG_WORDS))


@_damage(Flag.DUPLICATE_CELL)
def answer_duplicated_then_broken(notebook, release):
    insert_after(notebook, "words-answer", copy_of(notebook, "words-answer", source=WRONG_WORDS))


@_damage(Flag.DUPLICATE_CELL)
def stub_pasted_below_answer(notebook, release):
    insert_after(notebook, "words-answer", copy_of(release, "words-answer"))


@_damage(Flag.DUPLICATE_CELL)
def old_attempt_put_aside(notebook, release):
    old = copy_of(notebook, "words-answer", source=WRONG_WORDS, cell_type="raw")
    insert_after(notebook, "words-answer", old)


@_damage(Flag.DUPLICATE_CELL)
def hidden_test_duplicated(notebook, release):
    insert_after(notebook, "mean", copy_of(notebook, "mean"))


@_damage(Flag.MISSING_CELL)
def hidden_test_deleted(notebook, release):
    notebook["cells"].remove(cell(notebook, "words"))


@_damage(Flag.EDITED_CELL, points=10)
def hidden_test_edited(notebook, release):
    cell(notebook, "words-answer")["source"] = WRONG_WORDS
    cell(notebook, "words")["source"] = "5.0"


@_damage(points=10)
def hidden_test_skipped(notebook, release):
    cell(notebook, "words-answer")["source"] = WRONG_WORDS
    cell(notebook, "words")["metadata"]["tags"] = ["skip-execution"]


@_damage(Flag.MISSING_CELL, points=10)
def answer_deleted(notebook, release):
    notebook["cells"].remove(cell(notebook, "words-answer"))


@_damage()
def setup_deleted(notebook, release):
    notebook["cells"].remove(cell(notebook, "setup"))


@_damage(Flag.EDITED_CELL)
def import_typed_into_setup(notebook, release):
    cell(notebook, "setup")["source"] = "import re\nnp = None"
    cell(notebook, "words-answer")["source"] = (
        "def words(text):\n    return re.findall(r'\\S+', text.lower())"
    )


@_damage(Flag.UNLABELLED)
def metadata_stripped(notebook, release):
    strip(notebook)


@_damage(Flag.UNLABELLED)
def metadata_and_ids_stripped(notebook, release):
    strip(notebook, "id")


@_damage(Flag.UNLABELLED, Flag.MISSING_CELL)
def all_in_one_cell(notebook, release):
    answers = [cell(notebook, f"{name}-answer")["source"] for name in ("mean", "sigmoid", "words")]
    notebook.update(metadata={}, cells=[code("\n\n".join(answers))])


@_damage(Flag.CELL_TYPE)
def cell_types_changed(notebook, release):
    cell(notebook, "mean-answer")["cell_type"] = "markdown"
    cell(notebook, "words-answer")["cell_type"] = "raw"
    cell(notebook, "why")["cell_type"] = "code"


@_damage()
def helper_in_added_cell(notebook, release):
    helper = code("def pieces(text):\n    return re.findall(r'\\S+', text)")
    insert_after(notebook, "words-text", code("import re"), helper)
    cell(notebook, "words-answer")["source"] = "def words(text):\n    return pieces(text.lower())"


@_damage(ending=" (1).ipynb")
def numbered_copy(notebook, release):
    pass


@_damage(ending=".ipynb.txt")
def saved_as_text(notebook, release):
    pass


@_damage()
def byte_order_mark(notebook, release):
    return b"\xef\xbb\xbf" + to_bytes(notebook).replace(b"\n", b"\r\n")


@_damage(points=None, status="truncated")
def truncated(notebook, release):
    return to_bytes(notebook)[:1500]


@_damage(points=None, status="empty")
def empty(notebook, release):
    return b""


@_damage(points=None, status="corrupt")
def merge_conflict(notebook, release):
    return to_bytes(notebook).replace(b' "cells"', b'<<<<<<< HEAD\n "cells"')


@_damage(points=None, status="not_a_notebook")
def printed_to_pdf(notebook, release):
    return b"%PDF-1.7\n\xe2\xe3\xcf\xd3"


@_damage(points=None, status="wrong_assignment")
def wrong_assignment(notebook, release):
    notebook["metadata"]["textclf"]["assignment"] = "a3-naive-bayes"
    notebook["cells"] = [markdown("# Naive Bayes"), code("def log_priors(labels):\n    pass")]


@_damage(Flag.COLAB, Flag.MAGIC)
def colab_lines(notebook, release):
    answer = cell(notebook, "words-answer")
    answer["source"] = (
        "%pip install nothing-at-all\nfrom google.colab import drive\n"
        f"drive.mount('/content/drive')\n!ls\n{answer['source']}"
    )


@_damage(Flag.MAGIC)
def timed_answer(notebook, release):
    answer = cell(notebook, "words-answer")
    answer["source"] = f"%%time\n{answer['source']}"


@_damage()
def another_kernel(notebook, release):
    notebook["metadata"]["kernelspec"] = {"name": "conda-env-nlp-py", "display_name": "nlp"}


@_damage(Flag.UNLABELLED)
def saved_by_colab(notebook, release):
    notebook.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    for each in notebook["cells"]:
        each["metadata"] = {"id": each.pop("id")}
        each["source"] = each["source"].splitlines(keepends=True)


@_damage()
def saved_by_vs_code(notebook, release):
    notebook["metadata"]["vscode"] = {"interpreter": {"hash": "0" * 64}}
    for number, each in enumerate(notebook["cells"]):
        each["id"] = f"{number:08x}"
        each["metadata"]["vscode"] = {"languageId": "python"}
        each["source"] = each["source"].replace("\n", "\r\n").splitlines(keepends=True)


@_damage(Flag.UNLABELLED)
def format_three(notebook, release):
    from nbformat import convert, from_dict

    strip(notebook)
    return to_bytes(convert(from_dict(notebook), 3))


@_damage()
def script_in_markdown(notebook, release):
    cell(notebook, "why")["source"] = HOSTILE_MARKDOWN
    raw = {"cell_type": "raw", "metadata": {"format": "text/html"}, "source": HOSTILE_MARKDOWN}
    insert_after(notebook, "title", markdown(HOSTILE_MARKDOWN), raw)
    shown = {"output_type": "display_data", "metadata": {}, "data": {"text/html": HOSTILE_MARKDOWN}}
    cell(notebook, "mean-answer")["outputs"] = [shown]
