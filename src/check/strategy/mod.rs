//! PLACEHOLDER: the strategy rules.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];
