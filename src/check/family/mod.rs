//! PLACEHOLDER: the family rules.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];

/// Whether a theorem about a family of games holds, in particular, of `game`.
pub(crate) fn covers(_theorem: &super::Theorem, _game: &crate::game::Game) -> bool {
    false
}
