//! PLACEHOLDER: the explicit rules.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];
