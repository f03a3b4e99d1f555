//! The covering model and its refutations, in the formats of other solvers and checkers.

use std::io::{self, Write};

use itertools::Itertools;
use serde::de::IgnoredAny;

use crate::certificate::Reader;
use crate::check::pairing::case::{Case, Two, image};
use crate::check::pairing::cnf;
use crate::check::pairing::lrat::Line;
use crate::game::{Board, Hypergraph};
use crate::limits::Limits;

/// Two names in ASCII and on one line, so that no label can end a comment.
fn names(board: &dyn Board, pair: Two) -> String {
    pair.iter()
        .map(|&cell| format!("\"{}\"", board.cell_name(cell.into()).escape_default()))
        .join(" ")
}

/// The formula in DIMACS. Comments name the pair behind each of its first variables.
pub(crate) fn write_cnf(
    out: &mut dyn Write,
    board: &dyn Board,
    case: &Case,
    limits: &Limits,
) -> io::Result<()> {
    let (cnf, pairs) = cnf::formula(case, limits)?;
    for (&pair, variable) in pairs.iter().zip(1..) {
        writeln!(out, "c {variable} {}", names(board, pair))?;
    }
    writeln!(out, "p cnf {} {}", cnf.variables, cnf.len())?;
    for (i, clause) in cnf.clauses().enumerate() {
        limits.check_every(i)?;
        writeln!(out, "{}", clause.iter().chain(&[0]).format(" "))?;
    }
    Ok(())
}

/// The LRAT proof for `case` that is step `step` of a checked certificate.
pub(crate) fn write_lrat(
    out: &mut dyn Write,
    certificate: &[u8],
    step: usize,
    case: &Case,
    limits: &Limits,
) -> io::Result<()> {
    let mut reader = Reader::new(certificate, limits)?;
    reader.object()?;
    for _ in 0..step {
        while reader.data::<IgnoredAny>()?.is_some() {}
        reader.object()?;
    }
    reader.data::<IgnoredAny>()?;
    let mut number = cnf::formula(case, limits)?.0.len();
    while let Some(Line(clause, hints, deleted)) = reader.data()? {
        number += 1;
        let (literals, hints) = (clause.iter().chain(&[0]).format(" "), hints.iter().format(" "));
        writeln!(out, "{number} {literals} {hints} 0")?;
        if !deleted.is_empty() && !clause.is_empty() {
            writeln!(out, "{number} d {} 0", deleted.iter().format(" "))?;
        }
    }
    Ok(())
}

/// The integer program for the fewest pairs, in the LP format of CPLEX.
pub(crate) fn write_lp(
    out: &mut dyn Write,
    board: &dyn Board,
    case: &Case,
    limits: &Limits,
) -> io::Result<()> {
    let (pairs, demands) = cnf::candidates(case, limits)?;
    let mut cells = Hypergraph::new(case.question.sets.cell_count());
    pairs.iter().try_for_each(|&pair| cells.push(pair))?;
    for (&pair, variable) in pairs.iter().zip(1..) {
        writeln!(out, "\\ x{variable} {}", names(board, pair))?;
    }
    // The format has no empty sum, and some readers allow only short lines.
    let sum = |numbers: &[u32]| match numbers {
        [] => "0 x1".to_string(),
        _ => numbers
            .chunks(12)
            .map(|line| line.iter().map(|c| format!("x{}", c + 1)).join(" + "))
            .join("\n  + "),
    };
    let all = sum(&(0..pairs.len() as u32).collect_vec());
    writeln!(out, "Minimize\n pairs: {all}\nSubject To")?;
    for (i, demand) in demands.sets().enumerate() {
        limits.check_every(i)?;
        writeln!(out, " set{i}: {} >= 1", sum(demand))?;
    }
    for (cell, rivals) in cells.dual().sets().enumerate().filter(|(_, rivals)| rivals.len() > 1) {
        writeln!(out, " cell{cell}: {} <= 1", sum(rivals))?;
    }
    case.max_pairs.iter().try_for_each(|most| writeln!(out, " most: {all} <= {most}"))?;
    for (row, (map, (number, &pair))) in
        case.question.group.iter().cartesian_product(pairs.iter().enumerate()).enumerate()
    {
        match pairs.binary_search(&image(map, pair)) {
            Ok(other) if other == number => {}
            Ok(other) => writeln!(out, " same{row}: x{} - x{} <= 0", number + 1, other + 1)?,
            Err(_) => writeln!(out, " same{row}: x{} <= 0", number + 1)?,
        }
    }
    writeln!(out, "Binary")?;
    (1..=pairs.len().max(1)).try_for_each(|variable| writeln!(out, " x{variable}"))?;
    writeln!(out, "End")
}
