//! PLACEHOLDER: verifies a family of patterns.

use std::path::Path;

use super::Remarks;
use crate::check::Certified;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Limits;

pub(super) fn verify(
    _game: &Game,
    _path: &Path,
    _remarks: &mut Remarks,
    _limits: &Limits,
) -> Result<Certified> {
    Err(Error::input("not built yet"))
}
