//! PLACEHOLDER: solve and check a game of your own.
