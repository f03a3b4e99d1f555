//! PLACEHOLDER: verifies a periodic pairing of the plane.

use std::path::Path;

use super::Remarks;
use crate::check::Certified;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Limits;

pub(super) fn verify(
    _game: &Game,
    _path: &Path,
    _period: Option<&str>,
    _remarks: &mut Remarks,
    _limits: &Limits,
) -> Result<Certified> {
    Err(Error::input("not built yet"))
}
