//! PLACEHOLDER: who wins on the plane.

use crate::certificate::Proof;
use crate::error::Result;
use crate::game::Game;
use crate::limits::Limits;

pub(crate) fn prove(_game: &Game, _limits: &Limits) -> Result<Proof> {
    Err(crate::error::Error::unknown("not built yet"))
}
