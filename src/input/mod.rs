//! PLACEHOLDER: readers of users' files, one for each format. `-` names standard input.
//!
//! A reader adds to `notes` whatever the user should hear: the format chosen, lines skipped, warnings.

use std::path::Path;

use crate::error::{Error, Result};
use crate::game::source::Graph;
use crate::game::{Board, Pair, Permutation, Source};
use crate::limits::Limits;

/// The formats of board and graph files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Plain,
    Lists,
    Hmetis,
    Pace,
    Hif,
    Pg,
    Graph6,
    Dimacs,
}

/// A board file, with the labels of the stones that it places.
pub(crate) struct BoardFile {
    pub(crate) source: Source,
    pub(crate) maker: Vec<String>,
    pub(crate) breaker: Vec<String>,
}

/// A pair as a file gives it. It may repeat another, or pair a cell with itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written<P> {
    pub(crate) pair: P,
    pub(crate) line: usize,
}

/// Part of a periodic pairing of the plane. Points are `[row, column]`, the tile's first being `[1, 1]`.
pub(crate) struct Tile {
    /// The rows and columns of the tile, unless the file is a list of pairs of points.
    pub(crate) size: Option<[i64; 2]>,
    /// Whether the pairs came from equal letters, so that one may be meant to wrap round the tile.
    pub(crate) lettered: bool,
    pub(crate) pairs: Vec<Written<[[i64; 2]; 2]>>,
}

fn missing<T>() -> Result<T> {
    Err(Error::input("no reader yet"))
}

/// The whole of a text file, unpacked and decoded, with LF for every line ending.
pub(crate) fn read_text(path: &Path, _limits: &Limits) -> Result<String> {
    std::fs::read_to_string(path).or_else(|_| missing())
}

pub(crate) fn read_board(
    _path: &Path,
    _format: Option<Format>,
    _notes: &mut Vec<String>,
    _limits: &Limits,
) -> Result<BoardFile> {
    missing()
}

/// Every graph of a file: one, or for graph6 one a line.
pub(crate) fn read_graphs(
    _path: &Path,
    _format: Option<Format>,
    _notes: &mut Vec<String>,
    _limits: &Limits,
) -> Result<Vec<Graph>> {
    missing()
}

/// Every pair of a file, in order, repeats included.
pub(crate) fn read_pairs(
    _path: &Path,
    _board: &dyn Board,
    _notes: &mut Vec<String>,
    _limits: &Limits,
) -> Result<Vec<Written<Pair>>> {
    missing()
}

pub(crate) fn read_tile(_path: &Path, _notes: &mut Vec<String>, _limits: &Limits) -> Result<Tile> {
    missing()
}

/// Generators of a group, as permutations of the cells of a board that is small enough to list.
pub(crate) fn read_group(
    _path: &Path,
    _board: &dyn Board,
    _limits: &Limits,
) -> Result<Vec<Permutation>> {
    missing()
}

/// The cell names in the value of `--maker` or `--breaker`.
pub(crate) fn split_cells(text: &str) -> Result<Vec<String>> {
    Ok(text.split_whitespace().map(String::from).collect())
}

/// A cell's name as a pairs file must spell it to be read back as that cell.
pub(crate) fn spell_cell(_board: &dyn Board, name: &str) -> String {
    name.into()
}
