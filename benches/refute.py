"""Complete answers on random boards, and the time to check LRAT beside the time to produce it."""

import random
import statistics
from pathlib import Path

from harness import Bench


def random_board(bench: Bench, cells: int, sets: int, sizes: range, seed: int) -> Path:
    rng = random.Random(seed)
    lines = (rng.sample(range(cells), rng.choice(sizes)) for _ in range(sets))
    board = bench.scratch / "random.txt"
    board.write_text("".join(" ".join(f"c{cell}" for cell in line) + "\n" for line in lines))
    return board


def small_boards(bench: Bench) -> None:
    shapes = [range(size, size + 1) for size in range(3, 11)]
    shapes += [range(3, 9), range(4, 13), range(6, 11)]
    everything = []
    for sizes in shapes:
        boards = (random_board(bench, 30, 100, sizes, seed) for seed in range(5))
        runs = [bench.ours("search", board, cap=10) for board in boards]
        times = [run.seconds for run in runs]
        everything += times
        figures = [f"median {statistics.median(times):.3f} s", f"worst {max(times):.3f} s"]
        figures.append(f"{sum(run.timed_out for run in runs)} of 5 open after 10 s")
        bench.row(f"sets of {sizes[0]} to {sizes[-1]}", figures)
    quick = sum(seconds < 1 for seconds in everything)
    figures = [f"{quick} of {len(everything)} within 1 s"]
    bench.row("30 cells, 100 sets", figures, 2 * quick > len(everything))


def lrat(bench: Bench) -> None:
    certificate, cnf, proof = (bench.scratch / name for name in ("r.cert", "r.cnf", "r.lrat"))
    for cells, sets, size in ((26, 66, 6), (30, 100, 6), (28, 74, 6)):
        board = random_board(bench, cells, sets, range(size, size + 1), 1)
        found = bench.ours("search", board, "--engine", "sat", "--threads", 1, "-o", certificate)
        if found.timed_out or "LRAT proof" not in found.report()["message"]:
            raise RuntimeError(f"no LRAT proof for {cells} cells")
        bench.ours("export", certificate, "--to", "cnf", "-o", cnf)
        peer = bench.time([bench.cadical, "-q", "--lrat", cnf, proof]).seconds
        ours = bench.median(lambda _: bench.ours("check", certificate))
        figures = [f"CaDiCaL {peer:.2f} s", f"check {ours:.2f} s", f"ratio {peer / ours:.1f}"]
        bench.row(f"LRAT, {cells} cells", figures, ours <= peer if peer > 1 else None)


def run(bench: Bench) -> None:
    small_boards(bench)
    lrat(bench)
