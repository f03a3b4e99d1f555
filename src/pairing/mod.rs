//! Finds a pairing, or a proof that there is none. Nothing here is trusted.

mod family;
mod local;
mod matching;
mod model;
mod options;
mod plane;
mod sat;

pub use crate::backend::sat::SatSolver;
pub(crate) use crate::check::pairing::case::Among;
pub(crate) use options::Shard;
pub use options::{Engine, SearchOptions};

use crate::certificate::Proof;
use crate::check::{Certified, certify};
use crate::error::{Error, Result};
use crate::game::{Game, Kind};
use crate::limits::Limits;

/// Finds a winning pairing for `game`, or proves that there is none.
///
/// With [`SearchOptions::minimize`], a limit is no error once a pairing has been found: the result
/// is the best pairing so far, with the best lower bound.
pub fn search(game: &Game, options: &SearchOptions, limits: &Limits) -> Result<Certified> {
    search_keeping(game, options, limits, &|_| Ok(()))
}

/// [`search`], which while it minimises gives each improvement to `keep`.
pub(crate) fn search_keeping(
    game: &Game,
    options: &SearchOptions,
    limits: &Limits,
    _keep: &(dyn Fn(&Certified) -> Result<()> + Sync),
) -> Result<Certified> {
    certify(&prove(game, options, limits)?, limits)
}

/// An unchecked proof of `pairing` or `no-pairing`, or of what the options' restrictions allow.
pub(crate) fn prove(game: &Game, options: &SearchOptions, limits: &Limits) -> Result<Proof> {
    match &game.0 {
        Kind::Plane(_) => plane::prove(game, options, limits),
        _ if options.period.is_some() => {
            Err(Error::input("--period applies only to games on the plane"))
        }
        Kind::Family(_) => family::prove(game, options, limits),
        Kind::Finite(_) => Err(Error::unknown("not built yet")),
        Kind::Croft(_) | Kind::Explicit(_) => {
            Err(Error::input(format!("{game} has no pairings: use solve")))
        }
    }
}
