//! PLACEHOLDER: the commands for Erde's strategy.

use super::console::Console;
use super::report::Exit;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: Command, _console: &Console) -> Result<Exit> {
    match command {}
}
