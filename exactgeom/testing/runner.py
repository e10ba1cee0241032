"""The runner of every audit: try inputs, sort the failures by kind, and shrink one of each kind."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from exactgeom.errors import InputError, check_whole
from exactgeom.runtime.progress import Progress, stage
from exactgeom.testing.implementations import CRASH, HANG, UNREADABLE, Fault

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

__all__ = ["EXAMPLES", "TIMEOUT", "WRONG", "Audit", "Failure", "Problem", "run_audit"]

Case = TypeVar("Case", bound=Hashable)

WRONG = "wrong"
EXAMPLES, MAX_EXAMPLES = 100, 100_000
TIMEOUT, MAX_TIMEOUT = 10.0, 86_400
SHRINK_RUNS = 100
"""For each kind of failure."""
HANGS = 3
"""Each takes the whole time limit, so this many end the search, and twice as many end a shrinking."""

_NO_ANSWER = CRASH, HANG, UNREADABLE


class Problem(Protocol[Case]):
    """What the runner needs to know about a computation."""

    @property
    def settings(self) -> Mapping[str, object]: ...

    def inputs(self) -> "SearchStrategy[Case]": ...

    def simplest(self) -> Sequence[Case]:
        """Inputs so plain that an implementation which answers none of them was not called as it expects."""

    def simpler(self, case: Case) -> Iterable[Case]:
        """Valid inputs like this one, the boldest change first."""

    def size(self, case: Case) -> tuple[int, ...]: ...

    def compare(self, case: Case, got: Any) -> tuple[str, str] | None:
        """The kind of error and a description of it, unless the answer is right."""

    def record(self, case: Case, got: Any) -> dict[str, object]:
        """The input, "expected" and "got", for JSON. `got` is None if there was no answer."""

    def describe(self, case: Case, got: Any) -> str:
        """The same, for people."""


@dataclass(frozen=True)
class Failure(Generic[Case]):
    kind: str
    """"wrong", "crash", "hang", "unreadable", or a kind of wrong answer that the problem tells apart."""
    detail: str
    case: Case
    got: Any = None
    times: int = 1
    """How many of the inputs tried failed in this way."""


@dataclass(frozen=True)
class Audit(Generic[Case]):
    failures: tuple[Failure[Case], ...]
    """One of each kind, wrong answers first."""
    tried: int
    planned: int
    settings: Mapping[str, object]
    problem: Problem[Case] = field(repr=False)


@dataclass
class _Trials(Generic[Case]):
    """Runs each input at most once."""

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
                self.hangs += fault.kind == HANG
            else:
                error = self.problem.compare(case, got)
                self.seen[case], self.answered = Failure(*error, case, got) if error else None, True
        return self.seen[case]

    def check_that_it_answers(self) -> None:
        for case in self.problem.simplest():
            if self.answered or not (failure := self(case)):
                return
        if not self.answered and failure:
            raise InputError(f"the implementation gives no answer on the simplest input: {failure.detail}")


def _shrink(failure: Failure[Case], trials: _Trials[Case]) -> Failure[Case]:
    """Take each simpler input that fails in the same way, until none does or the runs are spent.

    This works on values. Hypothesis shrinks the draws behind them, which takes many times the runs.
    """
    size, last_run, last_hang = trials.problem.size, len(trials.seen) + SHRINK_RUNS, trials.hangs + 2 * HANGS
    while True:
        for case in trials.problem.simpler(failure.case):
            if len(trials.seen) >= last_run or trials.hangs >= last_hang:
                return failure
            if size(case) < size(failure.case) and (found := trials(case)) and found.kind == failure.kind:
                failure = found
                break
        else:
            return failure


def run_audit(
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
    from exactgeom.testing.draws import sample

    check_whole("examples", examples, 1, MAX_EXAMPLES)
    check_whole("seed", seed, 0)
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

    inputs = problem.inputs()
    trials.check_that_it_answers()
    # Small inputs go first, in case hangs end the search.
    cases = list(dict.fromkeys([*trials.seen, *sorted(sample(inputs, examples, seed), key=problem.size)]))[
        :examples
    ]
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
