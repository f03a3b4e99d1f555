//! CaDiCaL, varisat and good_lp behind small interfaces. Nothing that they say is trusted.

mod cadical;
mod derivation;
pub(crate) mod sat;
mod varisat;
