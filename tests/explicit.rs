//! The impartial, scored and alliance games.

#[cfg(feature = "solvers")]
#[path = "explicit/answers.rs"]
mod answers;
#[cfg(feature = "solvers")]
#[path = "explicit/brute_force.rs"]
mod brute_force;
#[cfg(feature = "solvers")]
#[path = "explicit/kelly.rs"]
mod kelly;
#[cfg(feature = "solvers")]
#[path = "explicit/own_games.rs"]
mod own_games;
#[path = "explicit/rules.rs"]
mod rules;
#[cfg(feature = "solvers")]
#[path = "explicit/solved.rs"]
mod solved;
mod support;
