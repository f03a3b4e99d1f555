//! PLACEHOLDER: the plane rules.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];
