//! PLACEHOLDER: the croft rules.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];
