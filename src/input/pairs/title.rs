//! Titles and column headings: lines before the first pair with a letter, no arrow and no cell.

use itertools::Itertools;

use super::Notation;
use crate::error::Result;
use crate::input::scan;
use crate::input::text::Text;
use crate::input::tokens::{Item, Items, Kind, Lexer, Reach, Row};
use crate::limits::Limits;

/// Moves the lexer past the titles, and gives the numbers of their lines.
pub(super) fn skip(
    text: &Text,
    lexer: &mut Lexer,
    notation: &impl Notation,
    limits: &Limits,
) -> Result<Vec<usize>> {
    let (mut row, mut lines) = (Row::default(), Vec::new());
    loop {
        let mut ahead = *lexer;
        let read = ahead.read(&mut row, Reach::Line, limits);
        read.map_err(|error| text.locate(text.offset(ahead.rest()), error))?;
        let items = row.items(&text.body);
        match items.peek() {
            Some(first) if !opens_list(items, &row) && is_title(items, notation) => {
                lines.push(first.line);
            }
            _ => return Ok(lines),
        }
        *lexer = ahead;
    }
}

/// Tells the user which lines were skipped.
pub(in crate::input) fn note(text: &Text, lines: &[usize]) -> Option<String> {
    let (name, mut numbers) = (text.name(), lines.iter().dedup());
    match (numbers.clone().count(), lines) {
        (1, [line, ..]) => Some(format!("{name}: skipped line {line} as a title or heading")),
        (2..=10, _) => Some(format!("{name}: skipped lines {} as titles", numbers.join(", "))),
        (_, [first, .., last]) => {
            Some(format!("{name}: skipped lines {first} to {last} as titles"))
        }
        _ => None,
    }
}

fn is_title(items: Items, notation: &impl Notation) -> bool {
    let mut lettered = false;
    for mut tail in items.tails() {
        let Some(item) = tail.peek() else { break };
        if item.kind == Kind::Arrow
            || notation.unit(item).is_some()
            || notation.take_spread(&mut tail).is_some()
        {
            return false;
        }
        lettered |= item.atom().is_some_and(|word| is_prose(&word));
    }
    lettered
}

/// Whether the word has a letter that is no part of a sign, or of a cube edge such as `0x1`.
fn is_prose(word: &str) -> bool {
    let is_edge = word.len() > 2 && word.chars().all(|c| "01x".contains(c));
    let is_sign = word.starts_with('\\')
        && (scan::is_ellipsis(word) || ["\\emptyset", "\\varnothing", "\\ast"].contains(&word));
    word.contains(char::is_alphabetic) && !is_edge && !is_sign
}

/// Whether the line starts a list, a map or a JSON object, which have letters of their own.
fn opens_list(mut items: Items, row: &Row) -> bool {
    let named = items.take_assignment();
    let Some(group) = items.take_if(Item::is_group) else { return false };
    let mut inner = group.inner.iter();
    match (inner.next(), inner.next()) {
        _ if row.is_unclosed() && items.is_empty() => true,
        (None, _) => named,
        (Some(first), _) if first.is_group() || first.kind == Kind::Quoted => true,
        (Some(key), Some(colon)) => colon.kind == Kind::Colon && !is_prose(key.raw),
        _ => false,
    }
}
