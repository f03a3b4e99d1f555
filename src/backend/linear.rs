//! Linear and integer programs, by good_lp with microlp.

use std::time::Duration;

use good_lp::{
    Expression, ProblemVariables, Solution, SolverModel, WithTimeLimit, microlp, variable,
};

use crate::error::Result;
use crate::limits::Limits;

/// The sum of the terms, each a variable's number and its coefficient, is at most this.
pub(crate) struct Row {
    pub(crate) terms: Vec<(usize, f64)>,
    pub(crate) at_most: f64,
}

/// Maximise the sum of `gains` times the variables, each of which lies between 0 and `at_most`.
pub(crate) struct Program {
    pub(crate) gains: Vec<f64>,
    pub(crate) at_most: f64,
    pub(crate) integer: bool,
    pub(crate) rows: Vec<Row>,
}

impl Program {
    /// Beyond this many rows times columns, microlp takes seconds for one relaxation.
    pub(crate) const MAX_AREA: usize = 1 << 20;

    /// The best point found in `time`. `None` does not mean that there is none.
    pub(crate) fn maximise(self, time: Duration, limits: &Limits) -> Result<Option<Vec<f64>>> {
        if self.rows.len().saturating_mul(self.gains.len()) > Self::MAX_AREA {
            return Ok(None);
        }
        // microlp cannot be interrupted, and overruns its time limit.
        limits.supervise(Duration::ZERO, move || Ok(self.solve(time)), || {})
    }

    fn solve(self, time: Duration) -> Option<Vec<f64>> {
        let mut problem = ProblemVariables::new();
        let kind = if self.integer { variable().integer() } else { variable() };
        let variables = problem.add_vector(kind.min(0).max(self.at_most), self.gains.len());
        let sum = |terms: &mut dyn Iterator<Item = (usize, f64)>| -> Expression {
            terms.map(|(index, coefficient)| coefficient * variables[index]).sum()
        };
        let objective = sum(&mut self.gains.iter().copied().enumerate());
        let mut model =
            problem.maximise(objective).using(microlp).with_time_limit(time.as_secs_f64());
        for row in self.rows {
            model.add_constraint(sum(&mut row.terms.into_iter()).leq(row.at_most));
        }
        let solution = model.solve().ok()?;
        Some(variables.iter().map(|&variable| solution.value(variable)).collect())
    }
}
