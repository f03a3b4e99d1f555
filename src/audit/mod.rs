//! PLACEHOLDER: holds a list of claims against certificates.
