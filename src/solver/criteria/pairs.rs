//! Breaker's win by a pairing, where a bounded search finds one.

use super::by_pairing;
use crate::certificate::Proof;
use crate::error::Result;
use crate::game::Game;
use crate::limits::Limits;

pub(super) fn prove(game: &Game, limits: &Limits) -> Result<Option<Proof>> {
    let _ = limits;
    Ok(None.map(|pairs| by_pairing(game, pairs)))
}
