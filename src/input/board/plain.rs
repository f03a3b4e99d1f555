//! A plain list: one winning set on each line.

use super::labels::{Builder, Quoting};
use super::{hgr, numbered};
use crate::error::{Error, Result};
use crate::game::source::Listed;
use crate::input::fields::{Field, Fields, Spelling};
use crate::input::scan::{self, shown};
use crate::input::text::Text;
use crate::limits::Limits;

/// How the lines of a file are laid out.
#[derive(Clone, Copy)]
pub(in crate::input) struct Layout {
    /// Whether every line is one bracketed group, which is then the set.
    grouped: bool,
    semicolons: bool,
}

impl Layout {
    pub(in crate::input) fn of(text: &Text, notes: &mut Vec<String>) -> Self {
        let is_one_group = |line| {
            let mut fields = Fields::new(line, true);
            let is_group = |field: Field| field.spelling == Spelling::Group;
            fields.next().is_none_or(|field| field.is_ok_and(is_group)) && fields.next().is_none()
        };
        let grouped = lines(text).all(is_one_group);
        let is_split_by_semicolons = |line| {
            let mut later = Fields::new(line, true).skip(1);
            later.all(|field| field.is_ok_and(|field| field.after_semicolon))
                || scan::trim(line).ends_with(';')
        };
        let semicolons =
            grouped || (text.body.contains(';') && lines(text).all(is_split_by_semicolons));
        let has_semicolon = |line| {
            Fields::new(line, false)
                .flatten()
                .any(|f| f.spelling == Spelling::Word && f.raw.contains(';'))
        };
        if !semicolons && text.body.contains(';') && lines(text).any(has_semicolon) {
            let name = text.name();
            notes.push(format!(
                "warning: blanks or commas split {name}, so a semicolon is part of a label"
            ));
        }
        Self { grouped, semicolons }
    }

    /// The labels of a line, unless it has no data.
    pub(in crate::input) fn fields(self, line: &str) -> Option<Fields<'_>> {
        let mut fields = Fields::new(line, self.semicolons);
        if self.grouped {
            return fields.next()?.ok().map(|group| Fields::within(group.raw));
        }
        fields.has_more().then_some(fields)
    }
}

/// The lines of the file, but for the `sep=;` that a spreadsheet may write first.
pub(in crate::input) fn lines(text: &Text) -> impl Iterator<Item = &str> {
    let hint = ["sep=;\n", "sep=,\n", "sep=\t\n"].iter().any(|hint| text.body.starts_with(hint));
    text.body.split('\n').skip(hint.into())
}

/// A CSV file may quote any word, but `1` and `"1"` are a number and a string.
pub(in crate::input) fn quoting(field: &Field) -> Quoting {
    let is_quoted_number = field.spelling == Spelling::Quoted && scan::is_digits(&field.label());
    if is_quoted_number { Quoting::Quoted } else { Quoting::Bare }
}

pub(super) fn read(text: &Text, notes: &mut Vec<String>, limits: &Limits) -> Result<Listed> {
    let layout = Layout::of(text, notes);
    let mut board = Builder::new(limits);
    let mut any_set = false;
    for line in lines(text) {
        let Some(mut fields) = layout.fields(line) else { continue };
        let added = fields.try_for_each(|field| {
            let field = field?;
            if field.spelling == Spelling::Word && is_gap(field.raw, layout) {
                let dots = shown(field.raw);
                return Err(Error::input(format!("{dots} leaves cells out: name every cell")));
            }
            board.add(field.label(), quoting(&field))
        });
        added
            .and_then(|()| board.end_set())
            .map_err(|error| text.locate(text.offset(line), error))?;
        any_set = true;
    }
    if !any_set {
        return Err(super::no_sets(text));
    }
    let board = board.finish()?;
    notes.extend(doubt(&board).map(|doubt| format!("warning: in {}, {doubt}", text.name())));
    Ok(board)
}

/// Any text is a plain list, so one that was not meant as such shows only in the board it gives.
fn doubt(board: &Listed) -> Option<&'static str> {
    let (sets, labels) = (board.sets(), board.labels());
    // Cells are numbered as they appear, so the first set has the lowest numbers.
    let first = sets.set(0).len();
    let is_word = |label: &String| label.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let is_apart =
        || sets.sets().skip(1).all(|set| set.first().is_none_or(|&cell| cell as usize >= first));
    if sets.sets().all(|set| set.len() == 1) && labels.iter().any(|label| label.chars().count() > 2)
    {
        Some("every line has just one label: blanks or commas must separate the cells of a set")
    } else if sets.len() > 1 && labels[..first].iter().any(is_word) && is_apart() {
        Some("the first set shares no cell with another; if it is a title, put # before it")
    } else {
        None
    }
}

/// Whether the word is only dots, or in brackets a range such as `1..4`.
fn is_gap(word: &str, layout: Layout) -> bool {
    !word.starts_with(|c: char| c.is_ascii_alphanumeric() && !layout.grouped)
        && scan::is_ellipsis(word)
        && (layout.grouped || word.starts_with('\\') || !word.contains(char::is_alphanumeric))
}

/// A warning for a file that was taken for a plain list, if its first line suggests another format.
pub(super) fn header_warning(text: &Text) -> Option<String> {
    let (name, first) = (text.name(), scan::skip_comments(&text.body).lines().next()?);
    if hgr::could_be_hmetis(text) {
        Some(format!(
            "warning: the first line of {name} was read as a set, but would fit as an hMETIS \
             header; if it is one, add --format hmetis"
        ))
    } else if scan::without_blanks(first).contains("[[") {
        Some(format!(
            "warning: {name} is not just one list of lists, so each line was read as a set"
        ))
    } else {
        numbered::problem(first).map(|_| {
            format!(
                "warning: {} in {name} was read as a set, since a # comment precedes it",
                shown(first)
            )
        })
    }
}
