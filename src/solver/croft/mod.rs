//! Croft's game: the search for a winning plan, and experiments with Erde's strategy for Breaker.

pub(crate) mod bins;
pub(crate) mod makers;
pub(crate) mod pace;
mod plan;
pub(crate) mod record;
mod segments;

pub(crate) use plan::prove;
