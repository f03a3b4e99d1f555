//! The specialised solvers against the plain methods. Run it as `cargo bench --bench explicit`.
//!
//! `solve` always checks its certificate, so the time of solving alone is its time less that of `check`.

use std::hint::black_box;
use std::time::Instant;

use pairwright::custom::{self, Goal, Ruleset};
use pairwright::{Certified, Game, Limits, Theorem};

/// Chomp for the generic solver: the lengths of the rows, with no bite at the poison.
struct Chomp<const ROWS: usize>(u8);

impl<const ROWS: usize> Ruleset for Chomp<ROWS> {
    type Position = [u8; ROWS];
    type Move = (usize, u8);
    const GOAL: Goal = Goal::Outcome;

    fn name(&self) -> String {
        format!("chomp({ROWS},{})", self.0)
    }

    fn start(&self) -> [u8; ROWS] {
        [self.0; ROWS]
    }

    fn moves(&self, rows: &[u8; ROWS]) -> Vec<(usize, u8)> {
        (0..ROWS).flat_map(|row| (0..rows[row]).map(move |column| (row, column))).skip(1).collect()
    }

    fn play(&self, rows: &[u8; ROWS], &(row, column): &(usize, u8)) -> [u8; ROWS] {
        std::array::from_fn(|r| if r < row { rows[r] } else { rows[r].min(column) })
    }

    fn notate(&self, (row, column): &(usize, u8)) -> String {
        format!("{},{}", row + 1, column + 1)
    }
}

/// The Grundy values of 0.16 by trying every split. Its values stay below 32.
fn plain_recurrence(heaps: usize) -> Vec<u8> {
    let mut values = vec![0, 1, 0];
    while values.len() < heaps {
        let rest = values.len() - 2;
        let splits = values[1..=rest / 2].iter().zip(values[..rest].iter().rev());
        let left = splits.fold(1u32 << values[rest], |left, (a, b)| left | 1 << ((a ^ b) & 31));
        values.push(left.trailing_ones() as u8);
    }
    values
}

/// The least time of some runs, in seconds, and the last result.
fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let run = |_| {
        let start = Instant::now();
        let result = black_box(work());
        (start.elapsed().as_secs_f64(), result)
    };
    (0..runs).map(run).reduce(|best, next| (best.0.min(next.0), next.1)).unwrap()
}

/// Prints the times of a solver, and returns that of solving alone.
fn measure(
    name: &str,
    runs: usize,
    solve: impl Fn() -> Certified,
    check: impl Fn(&[u8]) -> Theorem,
) -> (f64, Theorem) {
    let (both, solved) = timed(runs, solve);
    let (checking, theorem) = timed(runs, || check(solved.certificate()));
    let (solving, bytes) = (both - checking, solved.certificate().len());
    println!("{name:<34} solve {solving:>8.4} s   check {checking:>8.4} s   {bytes:>9} bytes");
    (solving, theorem)
}

fn built_in(notation: &str, runs: usize) -> (f64, Theorem) {
    let (game, limits) = (Game::parse(notation).unwrap(), Limits::default());
    let solve = || pairwright::solve(&game, &limits).unwrap();
    measure(notation, runs, solve, |bytes| pairwright::check(bytes, &limits).unwrap())
}

fn main() {
    let limits = Limits::default();
    let (sieve, theorem) = built_in("chomp:10,11", 25);
    let solve = || custom::solve(Chomp::<10>(11), &limits).unwrap();
    let check = |bytes: &[u8]| custom::check(Chomp::<10>(11), bytes, &limits).unwrap();
    let (generic, same) = measure("chomp:10,11, generic solver", 3, solve, check);
    assert_eq!(theorem.figure("winning_moves"), same.figure("winning_moves"));
    println!("the sieve is {:.0} times faster than the generic solver\n", generic / sieve);

    let (sparse, theorem) = built_in("octal:0.16", 3);
    let figure = |name| theorem.figure(name).unwrap().to_string().parse::<usize>().unwrap();
    let (preperiod, period) = (figure("preperiod"), figure("period"));
    let (plain, values) = timed(1, || plain_recurrence(2 * preperiod + 2 * period + 2));
    assert_eq!(values[preperiod..values.len() - period], values[preperiod + period..]);
    println!("{:<34} solve {plain:>8.4} s", "octal:0.16, plain recurrence");
    println!(
        "the sparse-space method is {:.0} times faster than the plain recurrence\n",
        plain / sparse
    );

    for notation in ["chomp:13,15", "chomp:15,17", "divisors:64"] {
        built_in(notation, 1);
    }
    // From each of these to the next, the table of heaps by seats grows a thousand times.
    for n in [400, 4_000, 40_000] {
        built_in(&format!("alliance:m=2,l={},k={n}", n + 1), 5);
    }
}
