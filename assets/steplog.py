"""Makes a constraint solver print a step log, which Futoshiki tracer replays and marks.

For aima-python's CSP, or for starter code whose variables have assign, unassign,
prune_value and unprune_value, add one line before the search:

    import steplog; steplog.watch(csp)

Any other solver states its problem, and then says what it does:

    steplog.problem("A, B, C in 1..3", "A < B", "B != C")
    steplog.assign("A", 1)
    steplog.prune("B", 1)
    steplog.backtrack("A")
    steplog.solution()

Then:  python3 solver.py > me.log;  futoshiki me.log;  futoshiki check me.log
"""

from __future__ import annotations

import atexit
import inspect
import io
import itertools
import math
import operator
import re
import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any, TextIO

# Python 3.8 cannot evaluate these.
if TYPE_CHECKING:
    Row = tuple[Any, ...]
    # Whether two variables may have two values, be those in their domains or not.
    Relation = Callable[[Any, Any, Any, Any], bool]

MOST_VALUES = 32
KEYWORDS = {"title", "given", "at", "outline", "queue", "not", "and", "mod", "abs", "min", "max", "alldiff"}
COMPARISONS = {"!=": operator.ne, "=": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}


def _as_name(var: object) -> str:
    name = re.sub(r"\W+", "_", str(var)).strip("_")
    if not name[:1].isalpha():
        return "X" + name
    return name + "_" if name.lower() in KEYWORDS else name


def _as_value(value: object) -> str:
    text = " ".join(str(value).split())
    return text if re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", text) else '"' + text.replace('"', "'") + '"'


def _distinct(things: Iterable[object], spell: Callable[[object], str]) -> list[str]:
    """A spelling for each thing. One that is taken gets a number."""
    spellings: list[str] = []
    for thing in things:
        tries = (spell(thing if number == 1 else f"{thing} {number}") for number in itertools.count(1))
        spellings.append(next(spelling for spelling in tries if spelling not in spellings))
    return spellings


class Log:
    """Writes the lines of one run. With no `file` they go to standard output."""

    def __init__(self, file: TextIO | None = None) -> None:
        self.file = file
        self.names: dict[Any, str] = {}
        self.values: dict[Any, str] = {}

    def write(self, *words: str) -> None:
        stream = self.file or sys.stdout
        # Windows would write its own code page, which lacks most letters and which the marker cannot know.
        if isinstance(stream, io.TextIOWrapper) and not stream.encoding.lower().startswith("utf"):
            stream.reconfigure(encoding="utf-8")
        print(*words, file=self.file, flush=self.file is not None)

    def name(self, var: Hashable) -> str:
        if var in self.names:
            return self.names[var]
        # A pair is a cell of a board.
        return " ".join(map(str, var)) if isinstance(var, tuple) else str(var)

    def value(self, value: Hashable) -> str:
        return self.values.get(value) or _as_value(value)

    def problem(self, *statements: str) -> None:
        for line in "\n".join(statements).splitlines():
            self.write("problem", line)

    def futoshiki(self, grid: Sequence[Sequence[int]], less: Iterable[tuple[Row, Row]] = ()) -> None:
        """`grid` has 0 for an empty cell. A cell is (row, column), from 0."""
        self.write("size", str(len(grid)))
        for row, column in itertools.product(range(len(grid)), repeat=2):
            if grid[row][column]:
                self.write("given", self.name((row, column)), str(grid[row][column]))
        for smaller, greater in less:
            self.write("less", self.name(smaller), self.name(greater))

    def assign(self, var: Hashable, value: Hashable) -> None:
        self.write("assign", self.name(var), self.value(value))

    def prune(self, var: Hashable, *values: Hashable) -> None:
        self.write("prune", self.name(var), *map(self.value, values))

    def backtrack(self, var: Hashable) -> None:
        self.write("backtrack", self.name(var))

    def move(self, var: Hashable, value: Hashable) -> None:
        self.write("move", self.name(var), self.value(value))

    def solution(self) -> None:
        self.write("solution")


class _Watcher:
    """Follows a search from the outside."""

    def __init__(self, log: Log, domains: dict[Any, list[Any]], tables: list[tuple[Row, set[Row]]]) -> None:
        self.log = log
        self.domains = domains
        # Each constraint's variables, and the rows of values that it allows.
        self.tables = tables
        self.assignment: dict[Any, Any] = {}
        self.is_solved = False
        self.is_local = False
        atexit.register(self.finish)

    def state_problem(self, label: Callable[[Any], object], relation: Relation | None = None) -> None:
        log = self.log
        signs = self.signs_of_board(relation)
        if signs is not None and all(len(scope) == 2 for scope, _ in self.tables):
            log.names = {var: f"{row} {column}" for var, (row, column) in self.cells().items()}
            self.state_board(signs)
            return
        values = dict.fromkeys(itertools.chain(*self.domains.values()))
        if len(values) > MOST_VALUES:
            raise ValueError(f"a step log has at most {MOST_VALUES} different values, and this problem has {len(values)}")
        if self.is_queens():
            log.names = {var: f"Q{column}" for column, var in enumerate(self.domains, 1)}
            log.values = {value: str(row) for row, value in enumerate(values, 1)}
            log.write("queens", str(len(values)))
            return
        log.names = dict(zip(self.domains, _distinct(map(label, self.domains), _as_name)))
        if signs is not None:
            log.names = {var: f"r{row + 1}c{column + 1}" for var, (row, column) in self.cells().items()}
        log.values = dict(zip(values, _distinct(values, _as_value)))
        for domain, group in itertools.groupby(self.domains, key=self.domains.__getitem__):
            log.problem(f"{', '.join(map(log.name, group))} in {{{', '.join(map(log.value, domain))}}}")
        for scope, allowed in self.tables:
            log.problem(self.statement(scope, allowed))
        # A whole row prunes later than its pairs do, so the log is marked by its model. The board is for --puzzle.
        if signs is not None:
            self.state_board(signs)

    def side(self) -> int:
        return round(math.sqrt(len(self.domains)))

    def cells(self) -> dict[Any, tuple[int, int]]:
        return {var: divmod(index, self.side()) for index, var in enumerate(self.domains)}

    def signs_of_board(self, relation: Relation | None) -> list[Row] | None:
        """Each sign's smaller and greater variable, if the problem is a Latin square that is declared row by row."""
        size = self.side()
        values = list(range(1, size + 1))
        if size < 3 or size * size != len(self.domains):
            return None
        if any(domain != values and domain not in ([value] for value in values) for domain in self.domains.values()):
            return None
        cells = self.cells()
        unequal: set[frozenset[Any]] = set()
        signs: list[Row] = []
        for scope, allowed in self.tables:
            if len(scope) < 2 or all(len({cells[var][axis] for var in scope}) > 1 for axis in (0, 1)):
                return None
            unequal.update(map(frozenset, itertools.combinations(scope, 2)))
            if len(scope) > 2:
                if not self.is_all_different(scope, allowed):
                    return None
                continue
            a, b = scope
            # A given's one value can hide a sign, which the constraint itself still shows.
            rows = list(itertools.product(values, values) if relation else self.rows(scope))
            holding = {(x, y) for x, y in rows if relation(a, x, b, y)} if relation else allowed
            sign = next((sign for sign in ("!=", "<", ">") if holding == {row for row in rows if COMPARISONS[sign](*row)}), None)
            if sign is None:
                return None
            if sign != "!=":
                signs.append((a, b) if sign == "<" else (b, a))
        return signs if len(unequal) == size * size * (size - 1) else None

    def state_board(self, signs: list[Row]) -> None:
        log = self.log
        log.write("size", str(self.side()))
        for var, domain in self.domains.items():
            if len(domain) == 1:
                log.write("given", log.name(var), str(domain[0]))
        for smaller, greater in signs:
            log.write("less", log.name(smaller), log.name(greater))

    def rows(self, scope: Row) -> Iterable[Row]:
        return itertools.product(*(self.domains[var] for var in scope))

    def is_queens(self) -> bool:
        """Whether the problem is n queens, which has a chessboard to be drawn on."""
        column = {var: index for index, var in enumerate(self.domains)}
        size = len(column)
        if size < 4 or any(domain not in (list(range(size)), list(range(1, size + 1))) for domain in self.domains.values()):
            return False
        if len({tuple(domain) for domain in self.domains.values()}) > 1 or len(self.tables) != size * (size - 1) // 2:
            return False
        for scope, allowed in self.tables:
            apart = abs(column[scope[0]] - column[scope[-1]])
            if len(scope) != 2 or allowed != {(a, b) for a, b in self.rows(scope) if abs(a - b) not in (0, apart)}:
                return False
        return len({frozenset(scope) for scope, _ in self.tables}) == len(self.tables)

    def statement(self, scope: Row, allowed: set[Row]) -> str:
        """A comparison where that says the same, and otherwise a table."""
        names = [self.log.name(var) for var in scope]
        if len(scope) == 2:
            are_numbers = all(isinstance(value, int) for var in scope for value in self.domains[var])
            for sign, holds in itertools.islice(COMPARISONS.items(), None if are_numbers else 2):
                if allowed == {row for row in self.rows(scope) if holds(*row)}:
                    return f"{names[0]} {sign} {names[1]}"
        elif len(scope) > 2 and self.is_all_different(scope, allowed):
            # The brackets keep it one constraint. `alldiff` would be pruned pair by pair.
            pairs = " and ".join(f"{a} != {b}" for a, b in itertools.combinations(names, 2))
            return f"({pairs})"
        verb, rows = ("in", allowed) if allowed else ("not in", set(self.rows(scope)))
        written = sorted(", ".join(map(self.log.value, row)) for row in rows)
        if len(scope) == 1:
            return f"{names[0]} {verb} {{{', '.join(written)}}}"
        return f"({', '.join(names)}) {verb} {{{', '.join(f'({row})' for row in written)}}}"

    def is_all_different(self, scope: Row, allowed: set[Row]) -> bool:
        if any(len(set(row)) < len(row) for row in allowed):
            return False
        rows: list[Row] = [()]
        for var in scope:
            rows = [(*row, value) for row in rows for value in self.domains[var] if value not in row]
            if len(rows) > 100 * len(allowed) + 1000:
                return False
        return len(rows) == len(allowed)

    def is_full(self) -> bool:
        return len(self.assignment) == len(self.domains)

    def place(self, var: Hashable, value: Hashable, write: Callable[[Hashable, Hashable], None]) -> None:
        write(var, value)
        self.assignment[var] = value
        self.is_solved = self.is_full() and all(
            tuple(self.assignment[other] for other in scope) in allowed for scope, allowed in self.tables
        )
        if self.is_solved:
            self.log.solution()

    def undo(self, var: Hashable) -> None:
        if var in self.assignment:
            del self.assignment[var]
            self.log.backtrack(var)

    def finish(self) -> None:
        """A search that ends on a full board takes it for a solution, and is marked on that."""
        is_open = self.log.file is None or not self.log.file.closed
        if is_open and self.is_full() and not self.is_solved and not self.is_local:
            self.log.solution()


def _before(owner: object, method: str, listener: Callable[..., None]) -> None:
    """Has `listener` hear of each call of the method, with its arguments in their order."""
    original = getattr(owner, method)
    signature = inspect.signature(original)

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        listener(*(signature.bind(*args, **kwargs).args if kwargs else args))
        return original(*args, **kwargs)

    setattr(owner, method, wrapper)


class _InferenceWatcher:
    """Sees what an inference returns to aima-python's search.

    That library's mac returns (False, checks) at a dead end. A pair is always true, so its search goes on, and mac may
    have emptied no domain. The log then needs a wipeout line to show that the propagation itself was right.
    """

    def __init__(self, on_ignored_failure: Callable[[], None]) -> None:
        self.on_ignored_failure = on_ignored_failure
        self.may_return_pairs = True

    def follow(self, search: FrameType) -> None:
        """Waits for the call of `inference` that this frame is about to make."""
        if not self.may_return_pairs or "inference" not in search.f_locals or sys.getprofile() is not None:
            return

        def on_event(frame: FrameType, event: str, result: object) -> None:
            is_inference = frame.f_back is search and frame.f_code.co_filename != __file__
            if event != "return" or not (is_inference or frame is search):
                return
            sys.setprofile(None)
            self.may_return_pairs = isinstance(result, tuple)
            if isinstance(result, tuple) and result[:1] == (False,):
                self.on_ignored_failure()

        sys.setprofile(on_event)


def _watch_aima(csp: Any, log: Log) -> None:
    domains = {var: list(csp.domains[var]) for var in csp.variables}
    neighbours = {var: set(csp.neighbors[var]) for var in domains}

    def relation(a: Hashable, x: Hashable, b: Hashable, y: Hashable) -> bool:
        return (b not in neighbours[a] or csp.constraints(a, x, b, y)) and (a not in neighbours[b] or csp.constraints(b, y, a, x))

    tables: list[tuple[Row, set[Row]]] = []
    for a, b in itertools.combinations(domains, 2):
        if b in neighbours[a] or a in neighbours[b]:
            tables.append(((a, b), {(x, y) for x, y in itertools.product(domains[a], domains[b]) if relation(a, x, b, y)}))
    watcher = _Watcher(log, domains, tables)
    watcher.state_problem(lambda var: var, relation)

    def on_assign(var: Hashable, value: Hashable, assignment: object) -> None:
        # min_conflicts keeps its board in csp.current.
        watcher.is_local = assignment is getattr(csp, "current", None)
        watcher.place(var, value, log.move if watcher.is_local else log.assign)

    def on_restore(*_: object) -> None:
        # This is the backtrack: unassign comes only when a variable runs out of values.
        if watcher.assignment:
            watcher.undo(list(watcher.assignment)[-1])

    def on_ignored_failure() -> None:
        left = csp.curr_domains
        for var in (var for var in domains if var not in watcher.assignment):
            others = neighbours[var] - {var}
            if any(not any(relation(var, x, other, y) for x in left[var] for y in left[other]) for other in others):
                log.write("wipeout", log.name(var))
                return

    inference_watcher = _InferenceWatcher(on_ignored_failure)

    def on_suppose(*_: object) -> None:
        frame = inspect.currentframe()
        while frame is not None and frame.f_code.co_filename == __file__:
            frame = frame.f_back
        if frame is not None:
            inference_watcher.follow(frame)

    if hasattr(csp, "suppose"):
        _before(csp, "suppose", on_suppose)
    _before(csp, "assign", on_assign)
    _before(csp, "prune", lambda var, value, *_: log.prune(var, value))
    _before(csp, "restore", on_restore)


class _StarterWatcher(_Watcher):
    """A propagator may assign a value only to test it, so just the search's own function counts."""

    search: CodeType | None = None

    def is_searching(self) -> bool:
        callers: list[CodeType] = []
        frame = inspect.currentframe()
        while frame is not None:
            if frame.f_code.co_filename != __file__ and (not callers or self.search is None):
                callers.append(frame.f_code)
            frame = frame.f_back
        is_in_set_up = not callers[0].co_name.startswith("bt_") and any(code.co_name.startswith("bt_") for code in callers)
        if self.search is None and not is_in_set_up:
            self.search = callers[0]
        return callers[0] is self.search

    def watch(self, var: Any) -> None:
        tested = []

        def on_assign(value: Hashable) -> None:
            if self.is_searching():
                self.place(var, value, self.log.assign)
            else:
                tested.append(value)

        def on_unassign() -> None:
            if tested:
                tested.pop()
            else:
                self.undo(var)

        _before(var, "assign", on_assign)
        _before(var, "unassign", on_unassign)
        # An undo gives back all that was pruned under it, so unprune_value needs no line.
        _before(var, "prune_value", lambda value: self.log.prune(var, value))


def _watch_starter(csp: Any, log: Log) -> None:
    domains = {var: list(var.domain()) for var in csp.vars}
    tables: list[tuple[Row, set[Row]]] = []
    for constraint in csp.cons:
        scope = tuple(constraint.scope)
        rows = getattr(constraint, "sat_tuples", None)
        if rows is None:
            rows = (row for row in itertools.product(*map(domains.__getitem__, scope)) if constraint.check(list(row)))
        tables.append((scope, {tuple(row) for row in rows if all(value in domains[var] for var, value in zip(scope, row))}))
    watcher = _StarterWatcher(log, domains, tables)
    watcher.state_problem(lambda var: var.name)
    for var in domains:
        watcher.watch(var)


def watch(csp: Any, file: TextIO | None = None) -> None:
    """Writes the problem now, and each step of the search as it happens."""
    if hasattr(csp, "neighbors"):
        _watch_aima(csp, Log(file))
    elif hasattr(csp, "vars") and hasattr(csp, "cons"):
        _watch_starter(csp, Log(file))
    else:
        raise TypeError("this is no CSP that steplog knows: call steplog.problem, assign, prune and backtrack yourself")


_log = Log()
problem, futoshiki = _log.problem, _log.futoshiki
assign, prune, backtrack, move, solution = _log.assign, _log.prune, _log.backtrack, _log.move, _log.solution
