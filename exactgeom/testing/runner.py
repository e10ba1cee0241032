"""The runner of every audit: try inputs, sort the failures by kind, and shrink one of each kind."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import replace
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, Any, Protocol, overload

from exactgeom.errors import InputError, check_whole
from exactgeom.io.terminal import printable
from exactgeom.results import Columns, Result
from exactgeom.runtime.progress import Progress, stage
from exactgeom.testing.implementations import CRASH, HANG, UNREADABLE, Fault

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

__all__ = ["EXAMPLES", "TIMEOUT", "WRONG", "Audit", "Failure", "Problem", "run_audit"]


WRONG = "wrong"
EXAMPLES, MAX_EXAMPLES = 100, 100_000
TIMEOUT, MAX_TIMEOUT = 10.0, 86_400
SHRINK_RUNS = 100
"""The most runs that are spent on shrinking each kind of failure."""
HANGS = 3
"""Each hang takes the whole time limit, so this many end the search, and twice as many end a shrinking."""

_NO_ANSWER = CRASH, HANG, UNREADABLE


class Problem[Case: Hashable](Hashable, Protocol):
    """What the runner needs to know about a computation. Equal problems have the same inputs."""

    @property
    def settings(self) -> Mapping[str, object]:
        """The settings that a report records."""

    def inputs(self) -> SearchStrategy[Case]:
        """Return the strategy that draws hard inputs."""

    def simplest(self) -> Sequence[Case]:
        """Return inputs so plain that an implementation which answers none of them was not called as it expects."""

    def simpler(self, case: Case) -> Iterable[Case]:
        """Return valid inputs like this one, with the boldest change first."""

    def size(self, case: Case) -> tuple[int, ...]:
        """Return a key that sorts simpler inputs first."""

    def compare(self, case: Case, got: Any) -> tuple[str, str] | None:
        """Return the kind of error and a description of it, or None if the answer is right."""

    def record(self, case: Case, got: Any) -> dict[str, object]:
        """Return the input, "expected" and "got", for JSON. `got` is None if there was no answer."""

    def describe(self, case: Case, got: Any) -> str:
        """Say the same in text for people."""


@dataclass(frozen=True)
class Failure[Case: Hashable]:
    """One way in which an implementation fails, with a small input that shows it.

    Attributes
    ----------
    kind : str
        It is "wrong", "crash", "hang", "unreadable", or a kind of wrong answer that the problem tells apart.
    detail : str
        What went wrong, in one line.
    case : object
        The input.
    got : object
        The implementation's answer, or None if it gave none.
    times : int
        How many of the inputs that were tried failed in this way.
    """

    kind: str
    detail: str
    case: Case
    got: Any = field(default=None, hash=False)
    times: int = 1


def _count_of_inputs(count: int) -> str:
    return "1 input" if count == 1 else f"{count:,} inputs"


@dataclass(frozen=True, repr=False, eq=False)
class Audit[Case: Hashable](Result, Sequence[Failure[Case]]):
    """What an audit found: the sequence of its failures, which is empty, and so false, if it passed.

    It equals a list or a tuple of the same failures. Printed, it is the report. Its data frame has a row for each.

    Attributes
    ----------
    failures : tuple of Failure
        One shrunk failure of each kind, wrong answers first. Each has its `kind`, a `detail` in words, how many
        `times` that kind was seen, and the `case` that shows it.
    tried, planned : int
        How many inputs were tried, and how many would have been if hangs had not ended the search.
    settings : mapping
        The settings of the audit.

    Examples
    --------
    >>> from ps4.testing import audit
    >>> [failure.kind for failure in audit(lambda *table: 1.0, (10, 10000, 2, 10000))]
    ['wrong']
    """

    failures: tuple[Failure[Case], ...]
    tried: int
    planned: int
    settings: Mapping[str, object]
    problem: Problem[Case]

    @property
    def is_search(self) -> bool:
        """Whether the inputs were drawn at random. Otherwise one was given."""
        return "seed" in self.settings

    @property
    def headline(self) -> str:
        """A sentence that says whether the audit passed, and on how many inputs."""
        inputs = _count_of_inputs(self.tried)
        if self.is_search:
            inputs += f" (seed {self.settings['seed']})"
        if not self.failures:
            return f"PASSED: no difference from the exact answer on {inputs}."
        sentence = f"FAILED on {sum(one.times for one in self.failures):,} of {inputs}."
        if self.tried < self.planned:
            sentence += " Hangs ended the search early."
        return sentence

    def failure_text(self, failure: Failure[Case]) -> str:
        """Describe one failure and its input."""
        times = f" on {_count_of_inputs(failure.times)}; shrunk" if self.is_search else ""
        description = self.problem.describe(failure.case, failure.got)
        return f"{failure.kind.upper()}{times}: {printable(failure.detail)}\n{description}"

    def text(self, saved: Mapping[str, Mapping[str, str]] | None = None) -> str:
        """Write the report for people. `saved` has the file and the replay command of each kind of failure."""
        paragraphs = [f"{self.headline}\n"]
        for failure in self.failures:
            text = self.failure_text(failure)
            if saved and (files := saved.get(failure.kind)):
                text += (
                    f"Saved: {printable(files['saved'])}, with the expected result in the .json beside it\n"
                )
                text += f"Replay: {printable(files['replay'])}\n"
            paragraphs.append(text)
        return "\n".join(paragraphs)

    def __len__(self) -> int:
        return len(self.failures)

    def __iter__(self) -> Iterator[Failure[Case]]:
        return iter(self.failures)

    @overload
    def __getitem__(self, index: int) -> Failure[Case]: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Failure[Case], ...]: ...

    def __getitem__(self, index: int | slice) -> Failure[Case] | tuple[Failure[Case], ...]:
        return self.failures[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Audit | list | tuple):
            return NotImplemented
        return self.failures == tuple(other)

    def __hash__(self) -> int:
        return hash(self.failures)

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _table(self) -> Columns:
        return {
            "kind": [one.kind for one in self.failures],
            "times": [one.times for one in self.failures],
            "detail": [one.detail for one in self.failures],
            "input": [self.problem.describe(one.case, one.got).strip() for one in self.failures],
        }

    def _repr_html_(self) -> str:
        """Show the command's report. Its inputs are laid out in columns of text, so they keep their spaces."""
        failures = [f"<pre><code>{escape(self.failure_text(one))}</code></pre>" for one in self.failures]
        return "\n".join([f"<p>{self.headline}</p>", *failures])


@dataclass
class _Trials[Case: Hashable]:
    """The runs of an implementation so far. Calling it tries an input, and none is run twice."""

    problem: Problem[Case]
    answer: Callable[[Case], Any]
    seen: dict[Case, Failure[Case] | None] = field(default_factory=dict)
    answered: bool = False
    hangs: int = 0

    def __call__(self, case: Case) -> Failure[Case] | None:
        if case not in self.seen:
            try:
                got = self.answer(case)
            except Fault as fault:
                self.seen[case] = Failure(fault.kind, fault.detail, case)
                if fault.kind == HANG:
                    self.hangs += 1
            else:
                error = self.problem.compare(case, got)
                self.seen[case] = Failure(*error, case, got) if error else None
                self.answered = True
        return self.seen[case]

    def check_that_it_answers(self) -> None:
        """Refuse an implementation that has answered nothing, not even the simplest inputs."""
        failure = None
        for case in self.problem.simplest():
            if not self.answered:
                failure = self(case)
        if failure and not self.answered:
            raise InputError(f"the implementation gives no answer on the simplest input: {failure.detail}")


def _shrink[Case: Hashable](failure: Failure[Case], trials: _Trials[Case]) -> Failure[Case]:
    """Take each simpler input that fails in the same way, until none does or the runs are spent.

    This works on values. Hypothesis shrinks the draws behind them, which takes many times the runs.
    """
    size = trials.problem.size
    last_run, last_hang = len(trials.seen) + SHRINK_RUNS, trials.hangs + 2 * HANGS
    while True:
        for case in trials.problem.simpler(failure.case):
            if len(trials.seen) >= last_run or trials.hangs >= last_hang:
                return failure
            if size(case) < size(failure.case) and (found := trials(case)) and found.kind == failure.kind:
                failure = found
                break
        else:
            return failure


@lru_cache(maxsize=8)
def _drawn[Case: Hashable](problem: Problem[Case], examples: int, seed: int) -> tuple[Case, ...]:
    """A seed's inputs, with the small ones first in case hangs end the search.

    Drawing them is most of an audit's time, and an audit is often run again after a fix.
    """
    from exactgeom.testing.draws import sample

    return tuple(sorted(sample(problem.inputs(), examples, seed), key=problem.size))


def run_audit[Case: Hashable](
    problem: Problem[Case],
    answer: Callable[[Case, float], Any],
    given: Case | None = None,
    *,
    examples: int = EXAMPLES,
    seed: int = 0,
    timeout: float = TIMEOUT,
    progress: Progress = None,
) -> Audit[Case]:
    """Compare `answer(input, timeout)` with the exact answers: on the `given` input as it is, or on a sample.

    `answer` raises Fault where the implementation gives none.
    """
    examples = check_whole("examples", examples, 1, MAX_EXAMPLES)
    seed = check_whole("seed", seed, 0)
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(
            f"the time limit is {timeout!r} but must be above 0 and at most {MAX_TIMEOUT:,} seconds"
        )
    trials = _Trials(problem, lambda case: answer(case, timeout))
    settings = {**problem.settings, "timeout": timeout}
    if given is not None:
        if (examples, seed) != (EXAMPLES, 0):
            raise InputError("examples and seed steer the search; leave them out with a given input")
        failure = trials(given)
        trials.check_that_it_answers()
        return Audit((failure,) if failure else (), 1, 1, settings, problem)

    problem.inputs()  # Bad bounds are refused before the implementation is run.
    trials.check_that_it_answers()
    drawn = _drawn(problem, examples, seed)
    cases = list(dict.fromkeys([*trials.seen, *drawn]))[:examples]
    for done, case in enumerate(cases):
        if trials.hangs >= HANGS:
            break
        if searching := stage(progress, 0, 80):
            searching(done, len(cases))
        trials(case)
    tried, found = len(trials.seen), list(filter(None, trials.seen.values()))
    kinds = sorted({one.kind for one in found}, key=lambda kind: (kind in _NO_ANSWER, kind != WRONG, kind))
    failures = []
    for done, kind in enumerate(kinds):
        if shrinking := stage(progress, 80, 100):
            shrinking(done, len(kinds))
        alike = [one for one in found if one.kind == kind]
        smallest = min(alike, key=lambda one: problem.size(one.case))
        failures.append(replace(_shrink(smallest, trials), times=len(alike)))
    return Audit(
        tuple(failures), tried, len(cases), {**settings, "examples": examples, "seed": seed}, problem
    )
