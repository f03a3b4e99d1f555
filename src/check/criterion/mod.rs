//! PLACEHOLDER: the criterion rules.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];
