"""The plain edge encoding of Q(n,k), for CaDiCaL and CP-SAT: one variable for each cube edge.

As a script, `edges.py N K SEED SECONDS find|minimise` runs CP-SAT and prints one JSON object.
"""

import json
import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path


def variable(n: int, vertex: int, direction: int) -> int:
    """The number, from 0, of the edge that leaves the vertex in that direction."""
    low = (1 << direction) - 1
    return direction << (n - 1) | vertex >> 1 & ~low | vertex & low


def stars(n: int) -> Iterator[list[int]]:
    """The edges at each vertex."""
    return ([variable(n, vertex, i) for i in range(n)] for vertex in range(1 << n))


def subcubes(n: int, k: int) -> Iterator[tuple[list[int], tuple[int, ...]]]:
    """The vertices and the free coordinates of each subcube."""
    for free in combinations(range(n), k):
        offsets = [0]
        for i in free:
            offsets += [offset | 1 << i for offset in offsets]
        for corner in range(1 << n):
            if not corner & offsets[-1]:
                yield [corner | offset for offset in offsets], free


def demands(n: int, k: int) -> Iterator[list[int]]:
    """The edges of each subcube."""
    for vertices, free in subcubes(n, k):
        yield [variable(n, v, i) for v in vertices for i in free if not v >> i & 1]


def write_cnf(n: int, k: int, path: Path) -> None:
    clauses = [[edge + 1 for edge in demand] for demand in demands(n, k)]
    clauses += [[-a - 1, -b - 1] for star in stars(n) for a, b in combinations(star, 2)]
    lines = [" ".join(map(str, [*clause, 0])) for clause in clauses]
    path.write_text("\n".join([f"p cnf {n << (n - 1)} {len(clauses)}", *lines, ""]))


def cp_sat(n: int, k: int, seed: int, seconds: float, minimise: bool) -> dict[str, object]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    edges = [model.new_bool_var("") for _ in range(n << (n - 1))]
    for demand in demands(n, k):
        model.add_bool_or(edges[edge] for edge in demand)
    for star in stars(n):
        model.add_at_most_one(edges[edge] for edge in star)
    if minimise:
        model.minimize(sum(edges))
    solver = cp_model.CpSolver()
    # With fewer than eight workers it leaves out its linear relaxation, however few the cores.
    solver.parameters.num_workers = 8
    solver.parameters.random_seed = seed
    solver.parameters.max_time_in_seconds = seconds
    found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    pairs = sum(solver.value(edge) for edge in edges) if found else None
    return {"pairs": pairs, "bound": solver.best_objective_bound, "seconds": solver.wall_time}


if __name__ == "__main__":
    n, k, seed = map(int, sys.argv[1:4])
    print(json.dumps(cp_sat(n, k, seed, float(sys.argv[4]), sys.argv[5] == "minimise")))
