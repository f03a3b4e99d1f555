//! The results of a run of `check` or `audit`, as every report of it shows them.

use itertools::Itertools;

/// The results for one claims file, or for all the certificates.
pub(crate) struct Suite {
    pub(crate) name: String,
    pub(crate) title: Option<String>,
    pub(crate) rows: Vec<Row>,
}

/// The result for one claim or certificate.
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    /// The claim's statement, or the certificate's game.
    pub(crate) subject: String,
    /// The status or verdict.
    pub(crate) result: String,
    pub(crate) detail: String,
    pub(crate) outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Passed,
    /// Not machine-checked, as expected.
    Skipped,
    /// Rejected, or not as expected.
    Failed,
    /// Unreadable, or stopped by a limit.
    Error,
}

impl Row {
    pub(crate) fn fails(&self) -> bool {
        matches!(self.outcome, Outcome::Failed | Outcome::Error)
    }
}

pub(crate) fn rows(suites: &[Suite]) -> impl Iterator<Item = &Row> + Clone {
    suites.iter().flat_map(|suite| &suite.rows)
}

/// Such as `3 passed, 1 failed`.
pub(crate) fn totals(suites: &[Suite]) -> String {
    let counts = rows(suites).counts_by(|row| (row.fails(), row.outcome == Outcome::Skipped));
    let count = |kind| counts.get(&kind).unwrap_or(&0);
    let skipped = counts.get(&(false, true)).map(|count| format!(", {count} not machine-checked"));
    let (passed, failed) = (count((false, false)), count((true, false)));
    format!("{passed} passed, {failed} failed{}", skipped.unwrap_or_default())
}

/// `text` with a mark in place of what XML forbids or a terminal would obey. Line breaks stay.
pub(crate) fn printable(text: &str) -> String {
    let plain = |c: char| match c {
        '\n' => c,
        '\t' => ' ',
        '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(plain).collect()
}
