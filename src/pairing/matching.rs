//! PLACEHOLDER: two private cells for each live winning set, by Hopcroft–Karp.

use crate::error::Result;
use crate::game::{Hypergraph, Pair};
use crate::limits::Limits;

pub(crate) enum Matching {
    /// Disjoint pairs, one inside each set.
    Pairs(Vec<Pair>),
    /// A Hall violator: the numbers of some sets that have fewer than twice as many cells between them.
    Violator(Vec<u32>),
}

/// The sets are distinct.
pub(crate) fn private_pairs(_sets: &Hypergraph, _limits: &Limits) -> Result<Matching> {
    Ok(Matching::Violator(Vec::new()))
}

/// Whether no two sets share two cells, so that a Hall violator refutes every pairing.
pub(crate) fn is_almost_disjoint(_sets: &Hypergraph, _limits: &Limits) -> Result<bool> {
    Ok(false)
}
