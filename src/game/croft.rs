//! PLACEHOLDER: Croft's game.

use std::fmt;

use super::notation::Notation;
use super::{Named, Setup};
use crate::error::{Error, Result};

pub(crate) const NAMES: &[&str] = &["croft"];
#[derive(Clone)]
pub(crate) struct Croft;

pub(crate) fn parse(notation: &Notation, _setup: &Setup) -> Result<Croft> {
    Err(Error::input(format!("no game is called {}", notation.name)))
}

impl fmt::Display for Croft {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl Named for Croft {}
