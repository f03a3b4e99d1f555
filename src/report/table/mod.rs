//! PLACEHOLDER: what a folder of certificates establishes about Q(n,k).
