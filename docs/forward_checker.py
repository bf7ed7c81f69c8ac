"""A forward checker with MRV that prints a state log.

Usage: python3 forward_checker.py < puzzle.txt > run.log
"""
import sys

Cell = tuple[int, int]
Domains = dict[Cell, set[int]]

lines = [[int(word) for word in line.split()] for line in sys.stdin if line[:1].isdigit()]
size = len(lines[0])
givens = {(r, c): value for r in range(size) for c, value in enumerate(lines[r]) if value}
less = [((a, b), (c, d)) for a, b, c, d in lines[size:]]


def fits(cell: Cell, value: int, other: Cell, theirs: int) -> bool:
    if value == theirs and (cell[0] == other[0] or cell[1] == other[1]):
        return False
    return not ((cell, other) in less and value >= theirs or (other, cell) in less and value <= theirs)


def forward_check(cell: Cell, value: int, domains: Domains) -> bool:
    for other, domain in domains.items():
        if lost := {theirs for theirs in domain if not fits(cell, value, other, theirs)}:
            domains[other] = domain - lost
            if lost == domain:
                return False
    return True


def search(assignment: dict[Cell, int], domains: Domains) -> bool:
    """`domains` holds the unassigned cells. Each try works on a copy, which is the undo."""
    print("state", assignment, domains)
    if not domains:
        return True
    cell = min(domains, key=lambda candidate: len(domains[candidate]))
    for value in sorted(domains[cell]):
        rest = {other: domain for other, domain in domains.items() if other != cell}
        if forward_check(cell, value, rest) and search({**assignment, cell: value}, rest):
            return True
    return False


print("size", size)
for cell, value in givens.items():
    print("given", *cell, value)
for smaller, larger in less:
    print("less", *smaller, *larger)
start = {(r, c): set(range(1, size + 1)) for r in range(size) for c in range(size) if (r, c) not in givens}
clash = any(a != b and not fits(a, givens[a], b, givens[b]) for a in givens for b in givens)
is_alive = not clash and all(forward_check(cell, value, start) for cell, value in givens.items())
if not (is_alive and search(givens, start)):
    print("failure")
