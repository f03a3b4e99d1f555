//! PLACEHOLDER: the built-in finite boards other than Q(n,k).

use std::sync::Arc;

use super::Board;
use super::notation::Notation;
use crate::error::Result;

pub(crate) const NAMES: &[&str] = &[
    "tictactoe",
    "mnk",
    "progression",
    "clique",
    "hex",
    "fifteen",
    "polyomino",
    "domination",
    "total-domination",
    "cliques",
];

/// The board that the notation names, or `None` if it names no finite board.
pub(crate) fn parse(_notation: &Notation) -> Result<Option<Arc<dyn Board>>> {
    Ok(None)
}
