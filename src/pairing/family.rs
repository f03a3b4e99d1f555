//! PLACEHOLDER: a pairing of Q(n,n-c) for all large n.

use crate::certificate::Proof;
use crate::error::Result;
use crate::game::Game;
use crate::limits::Limits;

pub(crate) fn prove(
    _game: &Game,
    _options: &super::SearchOptions,
    _limits: &Limits,
) -> Result<Proof> {
    Err(crate::error::Error::unknown("not built yet"))
}
