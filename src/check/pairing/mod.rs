//! The rules about pairings on a finite board: that one wins, and that none does.

mod coverage;
pub(crate) mod lift;
pub(crate) mod pairs;
mod subcubes;

use std::sync::Arc;

pub(crate) use coverage::{Coverage, coverage};

use super::Rule;
use crate::game::Pair;

pub(super) const RULES: &[Rule] = &[pairs::RULE, lift::RULE];

/// The evidence of a step about given pairs on a finite board.
#[derive(Clone)]
pub(crate) struct Pairing {
    /// In Q(n,k), each of these stands for its 2^`lifts` extensions by that many last coordinates.
    pub(crate) pairs: Arc<Vec<Pair>>,
    pub(crate) lifts: u32,
    /// How many of the pairs are in no winning set alone, where that was counted.
    pub(crate) redundant: Option<usize>,
}
