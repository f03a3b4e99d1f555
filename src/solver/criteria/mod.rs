//! PLACEHOLDER: the proofs that need no search of the game tree.

use crate::certificate::Proof;
use crate::error::Result;
use crate::game::Game;
use crate::limits::Limits;

pub(crate) fn prove(_game: &Game, _limits: &Limits) -> Result<Option<Proof>> {
    Ok(None)
}
