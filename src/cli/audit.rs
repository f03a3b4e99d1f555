//! PLACEHOLDER: `pairwright audit`.

use super::console::Console;
use super::report::Exit;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_arguments: Arguments, _console: &Console) -> Result<Exit> {
    Err(Error::input("not built yet"))
}
