//! From what a user types for a game, a notation or a path, to the game.

use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::game::source::{BOARD, GRAPH};
use crate::game::{Game, Setup, Source, notation};
use crate::input::{self, Format};
use crate::limits::Limits;

/// The game that `name` stands for on the command line: a notation, which may end in a graph file,
/// or else the path of a board.
pub fn open(name: &str, setup: &Setup, limits: &Limits) -> Result<Game> {
    only(name, open_all(name, setup, None, &mut Vec::new(), limits)?)
}

pub(crate) fn only(name: &str, games: Vec<Game>) -> Result<Game> {
    let [game] = games.try_into().map_err(|games: Vec<_>| {
        Error::input(format!(
            "{name} stands for {} games, and only one can be used here",
            games.len()
        ))
    })?;
    Ok(game)
}

/// One game, or for a file of several graphs one for each.
pub(crate) fn open_all(
    name: &str,
    setup: &Setup,
    format: Option<Format>,
    notes: &mut Vec<String>,
    limits: &Limits,
) -> Result<Vec<Game>> {
    if let Some((head, file)) = notation::graph_file(name) {
        let graphs = input::read_graphs(Path::new(file), format, notes, limits)?;
        let notation = format!("{head}{GRAPH}");
        let game = |graph| notation::parse(&notation, setup, Some(&Source::Graph(Arc::new(graph))));
        return graphs.into_iter().map(game).collect();
    }
    if notation::is_notation(name) {
        if format.is_some() {
            return Err(Error::input(format!(
                "--format applies to a file, and {name} is a notation"
            )));
        }
        return Ok(vec![notation::parse(name, setup, None)?]);
    }
    if name != "-" && !Path::new(name).exists() {
        let cause = format!("no such file or game: {name} (pairwright --help lists the games)");
        return Err(Error::input(cause));
    }
    let file = input::read_board(Path::new(name), format, notes, limits)?;
    let mut setup = setup.clone();
    setup.maker.extend(file.maker);
    setup.breaker.extend(file.breaker);
    Ok(vec![notation::parse(BOARD, &setup, Some(&file.source))?])
}
