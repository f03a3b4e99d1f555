"""Classic boards and the plane: 14^5 against SciPy, row:9 against CaDiCaL, and large files."""

import itertools
import random
import statistics
import time
from pathlib import Path

import numpy as np
from harness import Bench
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import maximum_bipartite_matching

DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def lines(side: int, dimension: int) -> list[range]:
    """The lines of the board, each once, as ranges of cell numbers."""
    courses = [(x, 0) for x in range(side)] + [(0, 1), (side - 1, -1)]
    found = []
    for course in itertools.product(courses, repeat=dimension):
        start = step = 0
        for first, change in course:
            start, step = start * side + first, step * side + change
        if step > 0:
            found.append(range(start, start + side * step, step))
    return found


def tictactoe(bench: Bench) -> None:
    """SciPy is timed on the matching alone, in a graph with two copies of each line."""
    side, dimension = 14, 5
    cells = np.repeat(np.array(lines(side, dimension), dtype=np.int32), 2, axis=0)
    starts = list(range(0, cells.size + 1, side))
    graph = csr_matrix((np.ones(cells.size, dtype=np.int8), cells.ravel(), starts))

    def scipy_seconds() -> float:
        start = time.perf_counter()
        matched = maximum_bipartite_matching(graph, perm_type="column")
        seconds = time.perf_counter() - start
        if (matched < 0).any():
            raise RuntimeError("SciPy left a line without its two cells")
        return seconds

    game = f"tictactoe:{side},{dimension}"
    theirs = statistics.median(scipy_seconds() for _ in range(bench.runs))
    ours = bench.median(lambda _: bench.ours("search", game, "--expect", "pairing"))
    figures = [f"{ours:.2f} s", f"SciPy {theirs:.2f} s", f"{theirs / ours:.1f}x (target 3x)"]
    bench.row(game, figures, theirs >= 3 * ours)


def write_torus(path: Path, side: int, length: int, reach: int) -> None:
    """A variable for each pair at most `reach` steps apart; one in each row, at most one a cell."""
    cells = list(itertools.product(range(side), range(side)))
    pairs = list(itertools.product(cells, DIRECTIONS, range(1, reach + 1)))
    number = {pair: n for n, pair in enumerate(pairs, start=1)}

    def moved(cell: tuple[int, int], step: tuple[int, int], steps: int) -> tuple[int, int]:
        return (cell[0] + steps * step[0]) % side, (cell[1] + steps * step[1]) % side

    spans = [(i, j - i) for i, j in itertools.combinations(range(length), 2) if j - i <= reach]
    clauses = [
        [number[moved(cell, step, first), step, gap] for first, gap in spans]
        for cell, step in itertools.product(cells, DIRECTIONS)
    ]
    rivals: dict[tuple[int, int], list[int]] = {cell: [] for cell in cells}
    for (cell, step, gap), variable in number.items():
        rivals[cell].append(variable)
        rivals[moved(cell, step, gap)].append(variable)
    for variables in rivals.values():
        clauses += [[-a, -b] for a, b in itertools.combinations(variables, 2)]
    body = "".join(" ".join(map(str, clause)) + " 0\n" for clause in clauses)
    path.write_text(f"p cnf {len(number)} {len(clauses)}\n{body}")


def nine_in_a_row(bench: Bench) -> None:
    """CaDiCaL is told the period, and pairwright is not. The plain encoding has every pair of a
    row. The second is also told that dominoes suffice, which makes the problem easy."""
    cnf = bench.scratch / "torus.cnf"
    ours = bench.median(
        lambda seed: bench.ours("search", "row:9", "--seed", seed, "--expect", "pairing")
    )
    write_torus(cnf, 8, 9, reach=8)
    theirs = bench.median(lambda seed: bench.solve_cnf(cnf, seed))
    least = "at least " if theirs >= bench.cap else ""
    figures = [
        f"{ours:.2f} s",
        f"CaDiCaL {least}{theirs:.2f} s",
        f"{least}{theirs / ours:.0f}x (target 10x)",
    ]
    bench.row("row:9", figures, theirs >= 10 * ours)

    write_torus(cnf, 8, 9, reach=1)
    theirs = bench.median(lambda seed: bench.solve_cnf(cnf, seed))
    told = ("search", "row:9", "--period", "8,8", "--pairs", "dominoes")
    ours = bench.median(lambda seed: bench.ours(*told, "--seed", seed))
    bench.row("row:9, 8x8 dominoes", [f"{ours:.3f} s", f"CaDiCaL {theirs:.3f} s"])


def verify_random_board(bench: Bench, sets: int) -> tuple[float, float, float]:
    """The seconds, mebibytes and instructions to verify sets of a pair and four random cells."""
    generator = random.Random(sets)
    board, pairs = bench.scratch / "board.txt", bench.scratch / "pairs.txt"
    with board.open("w") as file:
        for number in range(sets):
            even = number - number % 2
            cells = {even, even + 1, *(generator.randrange(sets) for _ in range(4))}
            file.write(" ".join(f"v{cell}" for cell in cells) + "\n")
    pairs.write_text("".join(f"v{even} v{even + 1}\n" for even in range(0, sets, 2)))
    arguments = ("verify", board, pairs)
    seconds = bench.median(lambda _: bench.ours(*arguments))
    return seconds, bench.peak_mebibytes(*arguments), bench.instructions(*arguments)


def large_files(bench: Bench) -> None:
    """Time also grows as the tables outgrow the caches, so instructions show what is linear."""
    small, large = (verify_random_board(bench, sets) for sets in (100_000, 1_000_000))
    for name, (seconds, memory, instructions) in (("100,000", small), ("1,000,000", large)):
        figures = [f"{seconds:.2f} s", f"{memory:.0f} MiB", f"{instructions:.3g} instructions"]
        bench.row(f"file of {name} sets", figures)
    growth = [after / before for before, after in zip(small, large, strict=True)]
    bench.row("", [f"{factor:.1f}x" for factor in growth], max(growth[1:]) < 11)


def run(bench: Bench) -> None:
    tictactoe(bench)
    nine_in_a_row(bench)
    large_files(bench)
