//! PLACEHOLDER: games on the infinite plane.

use std::fmt;

use super::notation::Notation;
use super::{Named, Setup};
use crate::error::{Error, Result};

pub(crate) const NAMES: &[&str] = &["row", "polyomino"];
#[derive(Clone)]
pub(crate) struct Plane;

pub(crate) fn parse(notation: &Notation, _setup: &Setup) -> Result<Plane> {
    Err(Error::input(format!("no game is called {}", notation.name)))
}

impl fmt::Display for Plane {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl Named for Plane {}
