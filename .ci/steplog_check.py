"""Runs solvers under steplog.py, and has futoshiki mark their logs: steplog_check.py FUTOSHIKI SCRATCH PYTHON_3_8"""

from __future__ import annotations

import importlib
import itertools
import json
import os
import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

futoshiki, scratch, oldest_python = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
subprocess.run([futoshiki, "steplog", "-o", scratch / "steplog.py"], check=True)
sys.path.insert(0, str(scratch))
steplog, aima = importlib.import_module("steplog"), importlib.import_module("aima3.csp")


class Variable:
    """The interface of the common starter code."""

    def __init__(self, name: str, values: list[int]) -> None:
        self.name, self.values, self.left = name, values, set(values)
        self.value: int | None = None

    def domain(self) -> list[int]:
        return self.values

    def assign(self, value: int) -> None:
        self.value = value

    def unassign(self) -> None:
        self.value = None

    def prune_value(self, value: int) -> None:
        self.left.remove(value)

    def unprune_value(self, value: int) -> None:
        self.left.add(value)


class Constraint:
    def __init__(self, scope: list[Variable], holds: Callable[..., bool]) -> None:
        self.scope = scope
        self.sat_tuples = {row for row in itertools.product(*(var.values for var in scope)) if holds(*row)}


class Starter:
    def __init__(self) -> None:
        self.vars = a, b, c, d = [Variable(name, [1, 2, 3, 4]) for name in ["V(0, 0)", "V 0 0", "title", "4"]]
        self.cons = [
            Constraint([a, b], lambda x, y: x > y),
            Constraint([a, c, d], lambda *row: len(set(row)) == 3),
            Constraint([b, c, d], lambda x, y, z: x + y + z == 9),
            Constraint([c], lambda x: x != 4),
        ]


class StarterBoard(Starter):
    """Lab 4×4, whose sign r3c4 < r4c4 is plain to see, with r3c1 < r3c2 and r1c2 < r1c3 hidden beside its givens."""

    TEXT = "0 0 4 0\n0 0 0 0\n1 0 0 0\n2 0 0 0\n2 3 3 3\n2 0 2 1\n0 1 0 2\n"

    def __init__(self, has_whole_rows: bool, signs: int = 3) -> None:
        lines = [[int(word) for word in line.split()] for line in self.TEXT.splitlines()]
        rows = [[Variable(f"V{r}{c}", [given] if given else [1, 2, 3, 4]) for c, given in enumerate(lines[r])] for r in range(4)]
        self.vars = list(itertools.chain(*rows))
        groups = [*rows, *map(list, zip(*rows))]
        scopes = groups if has_whole_rows else [list(pair) for group in groups for pair in itertools.combinations(group, 2)]
        self.cons = [Constraint(scope, lambda *row: len(set(row)) == len(row)) for scope in scopes]
        self.cons += [Constraint([rows[a][b], rows[c][d]], lambda x, y: x < y) for a, b, c, d in lines[4 : 4 + signs]]


def mac_with_a_pair(csp: Any, var: Any, _value: Any, _assignment: Any, removals: Any) -> tuple[bool, int]:
    """Like aima-python's present mac, it returns a count too, and gives up just before it would empty a domain."""
    queue = [(other, var) for other in csp.neighbors[var]]
    while queue:
        a, b = queue.pop()
        lost = [x for x in csp.curr_domains[a] if not any(csp.constraints(a, x, b, y) for y in csp.curr_domains[b])]
        if len(lost) == len(csp.curr_domains[a]):
            return False, 0
        for x in lost:
            csp.prune(a, x, removals)
        if lost:
            queue += [(other, a) for other in csp.neighbors[a]]
    return True, 0


def forward_check(csp: Starter) -> list[tuple[Variable, int]]:
    """It tests a value by assigning it, as many do."""
    pruned = []
    for constraint in csp.cons:
        unassigned = [var for var in constraint.scope if var.value is None]
        if len(unassigned) != 1:
            continue
        var = unassigned[0]
        for value in sorted(var.left):
            var.assign(value)
            if tuple(other.value for other in constraint.scope) not in constraint.sat_tuples:
                var.prune_value(value)
                pruned.append((var, value))
            var.unassign()
    return pruned


def bt_recurse(csp: Starter, restores: bool) -> bool:
    var = next((var for var in csp.vars if var.value is None), None)
    if var is None:
        return True
    for value in sorted(var.left):
        var.assign(value)
        pruned = forward_check(csp)
        if all(other.left for other in csp.vars) and bt_recurse(csp, restores):
            return True
        for other, lost in pruned if restores else []:
            other.unprune_value(lost)
        var.unassign()
    return False


def bt_search(csp: Starter, restores: bool) -> None:
    forward_check(csp)
    bt_recurse(csp, restores)


def mark(csp: Any, solve: Callable[[Any], object], expect: str, verdict: str = "correct", *flags: str) -> str:
    path = scratch / "steplog.log"
    with path.open("w", encoding="utf-8") as file:
        steplog.watch(csp, file)
        solve(csp)
    ran = subprocess.run([futoshiki, "check", path, "--expect", expect, "--json", *flags], capture_output=True, check=False)
    report = json.loads(ran.stdout)
    if report["verdict"] != verdict or report["nodes"] == 0 or report["skipped"] and not isinstance(csp, StarterBoard):
        sys.exit(f"Under {expect}: {report}\n{path.read_text(encoding='utf-8')[:2000]}")
    return str(report["message"])


def check_names_under(python: str, encoding: str) -> None:
    """Runs a solver whose names are not ASCII, with standard output in this encoding."""
    solver = r"import steplog as s; s.problem('\u0141, \xe9 in 1..1'); s.assign('\u0141', 1); s.assign('\xe9', 1); s.solution()"
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    log = subprocess.run([python, "-c", solver], cwd=scratch, env=environment, stdout=subprocess.PIPE, check=True).stdout
    subprocess.run([futoshiki, "check", "-"], input=log, stdout=subprocess.PIPE, check=True)


def lecture_puzzle(less: set[tuple[tuple[int, int], tuple[int, int]]]) -> Any:
    cells = [(row, column) for row in range(4) for column in range(4)]
    givens = {(0, 1): [2], (0, 3): [3], (2, 2): [1]}
    neighbours = {a: [b for b in cells if a != b and (a[0] == b[0] or a[1] == b[1])] for a in cells}

    def holds(a: tuple[int, int], x: int, b: tuple[int, int], y: int) -> bool:
        return x < y if (a, b) in less else x > y if (b, a) in less else x != y

    return aima.CSP(cells, {cell: givens.get(cell, [1, 2, 3, 4]) for cell in cells}, neighbours, holds)


search = partial(aima.backtracking_search, select_unassigned_variable=aima.mrv, inference=aima.forward_checking)
mark(lecture_puzzle({((1, 0), (1, 1)), ((2, 0), (3, 0))}), search, "fc+mrv", "correct", "--puzzle", "@lecture-4x4")
mark(lecture_puzzle(set()), search, "fc+mrv", "unreadable", "--puzzle", "@lecture-4x4")
BORDERS = "SA: WA NT Q NSW V; NT: WA Q; NSW: Q V; T: "
for make in [partial(aima.MapColoringCSP, list("RGB"), BORDERS), partial(aima.NQueensCSP, 8), partial(aima.NQueensCSP, 3)]:
    for word, inference in [("bt", aima.no_inference), ("fc", aima.forward_checking), ("any", aima.mac)]:
        mark(make(), partial(aima.backtracking_search, inference=inference), word)
    mark(make(), search, "fc+mrv")
mark(aima.NQueensCSP(8), partial(aima.backtracking_search, inference=aima.mac), "mac")
mark(aima.MapColoringCSP(list("RG"), BORDERS), partial(aima.backtracking_search, inference=aima.forward_checking), "fc")
random.seed(1)
mark(aima.MapColoringCSP(list("RGBY"), BORDERS), aima.min_conflicts, "min-conflicts")
mark(Starter(), partial(bt_search, restores=True), "fc+naive")
mark(Starter(), partial(bt_search, restores=False), "fc", "fault")
check_names_under(oldest_python, "utf-8")
check_names_under(sys.executable, "cp1252")

(scratch / "board.txt").write_text(StarterBoard.TEXT, encoding="utf-8")
on_board = "--puzzle", str(scratch / "board.txt")
starter_search = partial(bt_search, restores=True)
mark(StarterBoard(has_whole_rows=False), starter_search, "fc", "correct", *on_board)
mark(StarterBoard(has_whole_rows=True), starter_search, "any", "correct", *on_board)
mark(StarterBoard(has_whole_rows=True), starter_search, "fc")
for has_whole_rows in [False, True]:
    mark(StarterBoard(has_whole_rows, signs=0), starter_search, "any", "unreadable", *on_board)

for make in [partial(aima.NQueensCSP, 6), partial(aima.NQueensCSP, 8), partial(aima.MapColoringCSP, list("RG"), BORDERS)]:
    message = mark(make(), partial(aima.backtracking_search, inference=mac_with_a_pair), "mac", "fault")
    if "returns a pair" not in message:
        sys.exit(f"The advice does not name the cause: {message}")
    mark(make(), partial(aima.backtracking_search, inference=mac_with_a_pair), "any")
    mark(make(), partial(aima.backtracking_search, inference=lambda *args: mac_with_a_pair(*args)[0]), "mac")
print("The logs of aima-python and of the starter code are marked as they should be.")
