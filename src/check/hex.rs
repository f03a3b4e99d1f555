//! PLACEHOLDER: whether pairs handle every path of a Hex board too large to list.

use super::pairing::Coverage;
use crate::error::Result;
use crate::game::{Pair, Position};
use crate::limits::Limits;

/// `None` if the board is not such a one. The pairs are disjoint, and their cells free.
pub(crate) fn coverage(
    _position: &Position,
    _pairs: &[Pair],
    _limits: &Limits,
) -> Result<Option<Coverage>> {
    Ok(None)
}
