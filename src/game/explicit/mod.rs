//! PLACEHOLDER: impartial, scored and alliance games.

use std::fmt;

use super::notation::Notation;
use super::{Named, Setup};
use crate::error::{Error, Result};

pub(crate) const NAMES: &[&str] =
    &["nim", "number", "kayles", "octal", "chomp", "divisors", "cover", "alliance"];
#[derive(Clone)]
pub(crate) struct Explicit;

pub(crate) fn parse(notation: &Notation, _setup: &Setup) -> Result<Explicit> {
    Err(Error::input(format!("no game is called {}", notation.name)))
}

impl fmt::Display for Explicit {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl Named for Explicit {}
