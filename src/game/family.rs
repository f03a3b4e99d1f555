//! PLACEHOLDER: Q(n,n-c) for all n at once.

use std::fmt;

use super::notation::Notation;
use super::{Named, Setup};
use crate::error::{Error, Result};

#[derive(Clone)]
pub(crate) struct Family;

pub(crate) fn parse(notation: &Notation, _setup: &Setup) -> Result<Family> {
    Err(Error::input(format!("no game is called {}", notation.name)))
}

impl fmt::Display for Family {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl Named for Family {}
