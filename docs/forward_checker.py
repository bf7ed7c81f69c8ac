"""A forward checker with MRV that prints a step log.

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
            print("prune", *other, *sorted(lost))
            if lost == domain:
                print("wipeout", *other)
                return False
    return True


def search(domains: Domains) -> bool:
    """`domains` holds the unassigned cells. Each try works on a copy, which is the undo."""
    if not domains:
        print("solution")
        return True
    cell = min(domains, key=lambda candidate: len(domains[candidate]))
    for value in sorted(domains[cell]):
        print("assign", *cell, value)
        rest = {other: domain for other, domain in domains.items() if other != cell}
        if forward_check(cell, value, rest) and search(rest):
            return True
        print("backtrack", *cell)
    return False


print("size", size)
for cell, value in givens.items():
    print("given", *cell, value)
for smaller, larger in less:
    print("less", *smaller, *larger)
start = {(r, c): set(range(1, size + 1)) for r in range(size) for c in range(size) if (r, c) not in givens}
clash = any(a != b and not fits(a, givens[a], b, givens[b]) for a in givens for b in givens)
if not clash and all(forward_check(cell, value, start) for cell, value in givens.items()):
    search(start)
