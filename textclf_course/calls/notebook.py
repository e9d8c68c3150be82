"""What the judge needs of running code, wherever it runs."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, Protocol, Self, TypeVar

from textclf_course.calls.call import CallResult

T = TypeVar("T")
Code = Sequence[tuple[str, str]]  # each cell's id and source, in the order to run them
RightAnswers = Callable[[str, Sequence[Any]], CallResult]  # calls a right answer, by name

# `f = BORROW("f", f)` makes a notebook's calls of `f` go to its `RightAnswers`.
BORROW = "__borrow__"


class RunningNotebook(Protocol):
    """A notebook whose functions can be called."""

    outputs: dict[str, str]  # by cell
    failures: dict[tuple[str, int], str]  # by cell and statement
    absent_packages: list[str]
    imports_course: bool

    @property
    def errors(self) -> dict[str, str]:
        """Each cell's first error."""

    def run(self) -> dict[str, float | None]:
        """Run the cells. Return each test that reached its end, with any number there."""

    def __enter__(self) -> Self: ...

    def __exit__(self, *_: object) -> None: ...

    def call(
        self,
        name: str,
        arguments: Sequence[Any],
        bans: Sequence[str],
        seconds: float,
        variant: str = "",
    ) -> CallResult:
        """Call a function. `seconds` can only raise the time limit.

        `variant` is code to run first, such as another version of the function. What it defines
        lasts until a call brings other code, or none.
        """

    def call_variants(
        self, name: str, arguments: Sequence[Any], variants: Sequence[str]
    ) -> list[CallResult]:
        """Make the same call under each variant. Return nothing if one has to be stopped."""

    def remembered(self, key: Hashable, compute: Callable[[], T], keep: Callable[[T], bool]) -> T:
        """Return `compute()`, which may depend only on `key` and on its calls of this notebook.

        Every call is always made. If another notebook gave the very same results, and `keep`
        allowed it, the value from then is returned. A `key` that is a string holds in the run's
        other processes too, and its value is pickled for them.
        """


class Sandbox(Protocol):
    """Opens the notebooks that judging one submission takes. Each kind has its own time budget."""

    def submission(self, code: Code) -> RunningNotebook:
        """Open the whole of a student's code."""

    def in_order(self, code: Code, tests: Collection[str], own: bool = False) -> RunningNotebook:
        """Open it, or the course's `own`, with plain tests among its cells, as in a kernel."""

    def reading(self, code: Code, right: RightAnswers | None) -> RunningNotebook:
        """Open a part of it, to mark one exercise again."""

    def experiment(self, code: Code, right: RightAnswers | None) -> RunningNotebook:
        """Open a part of it, to explain a mark that is already settled."""

    def experiment_after(self, notebook: Any) -> RunningNotebook:
        """Take over a notebook from `submission`, whose marks are settled, to explain them."""

    def course(self, code: Code) -> RunningNotebook:
        """Open the course's own answers, apart from the student's."""
