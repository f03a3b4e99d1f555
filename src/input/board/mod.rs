//! Boards: which format a file has, and the reader of each.

mod hgr;
mod hif;
pub(super) mod labels;
mod lists;
pub(super) mod numbered;
mod pg;
pub(super) mod plain;

use std::sync::Arc;

use super::text::Text;
use super::{BoardFile, Format};
use crate::error::{Error, Result};
use crate::game::Source;
use crate::limits::Limits;

/// The format of a file whose user named none.
pub(super) fn detect(text: &Text) -> Format {
    if text.has_suffix(".pg") {
        return Format::Pg;
    } else if text.has_suffix(".g6") {
        return Format::Graph6;
    }
    match numbered::data_lines(text, &['c', '%']).next().and_then(numbered::problem) {
        Some("hs" | "htd") => Format::Pace,
        Some(_) => Format::Dimacs,
        None if text.has_suffix(".hgr") => Format::Hmetis,
        None if hif::recognises(text) => Format::Hif,
        None if lists::recognises(text) => Format::Lists,
        None => Format::Plain,
    }
}

fn no_sets(text: &Text) -> Error {
    text.error("the file holds no sets; write [] to mean none")
}

pub(super) fn read(
    text: &Text,
    named: Option<Format>,
    notes: &mut Vec<String>,
    limits: &Limits,
) -> Result<BoardFile> {
    let format = named.unwrap_or_else(|| detect(text));
    notes.push(format!("read {} as {}", text.name(), format.description()));
    if named.is_none() && format == Format::Plain {
        notes.extend(plain::header_warning(text));
    }
    let board = match format {
        Format::Plain => plain::read(text, notes, limits),
        Format::Lists => lists::read(text, limits),
        Format::Hmetis => hgr::read_hmetis(text, notes, limits),
        Format::Pace => hgr::read_pace(text, limits),
        Format::Hif => hif::read(text, limits),
        Format::Pg => return pg::read(text, limits),
        Format::Graph6 | Format::Dimacs => Err(Error::input(format!(
            "a graph is not yet a game: name the rule that makes its winning sets, \
             as in domination:{0} or cliques:3,{0}",
            text.name()
        ))),
    };
    let source = Source::Board(Arc::new(board.map_err(|error| error.in_file(text.name()))?));
    Ok(BoardFile { source, maker: Vec::new(), breaker: Vec::new() })
}
