//! Claims and proofs as data, and their form as JSON Lines. Trusted.
//!
//! `docs/format/README.md` specifies the format.

mod answer;
mod fields;
mod naming;
mod proof;
mod reader;

pub(crate) use answer::Answer;
pub use answer::{Figure, Verdict};
pub(crate) use fields::{Fields, Object};
pub(crate) use naming::{same_game, take_game};
pub(crate) use proof::Proof;
pub(crate) use reader::Reader;

/// The value of `format` on a certificate's first line.
pub(crate) const FORMAT: &str = "pairwright-1";
