//! varisat. It has no interrupt, so a proof processor stops it by returning an error.

use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};
use varisat::{CnfFormula, ExtendFormula, Lit, Solver};

use super::derivation::Derivation;
use super::sat::{Outcome, Request};
use crate::check::pairing::cnf::{Cnf, Literal};
use crate::error::{Error, Result};
use crate::limits::Limits;

struct Watch<'a> {
    limits: &'a Limits,
    derivation: Derivation,
    conflicts_left: u64,
    stopped: bool,
}

impl ProofProcessor for Watch<'_> {
    fn process_step(&mut self, step: &CheckedProofStep, _: CheckerData) -> anyhow::Result<()> {
        match *step {
            CheckedProofStep::AddClause { id, .. }
            | CheckedProofStep::DuplicatedClause { id, .. }
            | CheckedProofStep::TautologicalClause { id, .. } => self.derivation.original(id),
            CheckedProofStep::AtClause { id, clause, propagations, .. } => {
                let literals = clause.iter().map(|literal| literal.to_dimacs() as Literal);
                self.derivation.derived(id, literals, propagations.iter().copied());
                self.conflicts_left = self.conflicts_left.saturating_sub(1);
                self.stopped |= self.conflicts_left == 0
                    || self.derivation.is_full()
                    || self.limits.check().is_err();
            }
            _ => {}
        }
        anyhow::ensure!(!self.stopped, "stopped");
        Ok(())
    }
}

pub(super) fn solve(cnf: &Cnf, request: Request, limits: &Limits) -> Result<Outcome> {
    let mut formula = CnfFormula::new();
    formula.set_var_count(cnf.variables as usize);
    for clause in cnf.clauses() {
        formula
            .add_clause(&clause.iter().map(|&l| Lit::from_dimacs(l as isize)).collect::<Vec<_>>());
    }
    let derivation = Derivation::new(cnf.len(), limits);
    let mut watch = Watch { limits, derivation, conflicts_left: request.conflicts, stopped: false };
    let mut solver = Solver::new();
    solver.add_proof_processor(&mut watch);
    solver.add_formula(&formula);
    let result = solver.solve().map(|_| solver.model());
    drop(solver);
    match result {
        Ok(Some(model)) => {
            let true_ones = model.iter().filter(|literal| literal.is_positive());
            Ok(Outcome::Satisfiable(
                true_ones.map(|literal| literal.to_dimacs() as Literal).collect(),
            ))
        }
        _ if watch.stopped => Ok(Outcome::Undecided),
        Ok(None) if request.proof => watch.derivation.trim().map(Outcome::Unsatisfiable),
        Ok(None) => Ok(Outcome::Unsatisfiable(Vec::new())),
        Err(error) => Err(Error::fault(format!("varisat failed: {error}"))),
    }
}
