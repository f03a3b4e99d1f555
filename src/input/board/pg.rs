//! The `.pg` format of Mayer-Eichberger and Saffidine: a positional game with a list of plies.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Result;
use crate::game::source::{Listed, Schedule};
use crate::game::{Hypergraph, Player, Source};
use crate::input::BoardFile;
use crate::input::scan::{self, shown};
use crate::input::text::Text;
use crate::limits::Limits;

const SECTIONS: [&str; 9] = [
    "positions",
    "blackwins",
    "whitewins",
    "times",
    "blackturns",
    "firstmoves",
    "blackinitials",
    "whiteinitials",
    "version",
];
/// The sections by which some Hex files give a graph in place of winning sets.
const GRAPH_SECTIONS: [&str; 6] =
    ["neighbours", "startboarder", "endboarder", "edges", "source", "target"];

/// The lines of each of [`SECTIONS`], without their comments.
fn sections<'a>(text: &'a Text, limits: &Limits) -> Result<[Vec<&'a str>; 9]> {
    let mut sections: [Vec<&str>; 9] = Default::default();
    let mut current = None;
    for (count, line) in text.body.split('\n').enumerate() {
        limits.check_every(count)?;
        let line = scan::trim(line.split_once('%').map_or(line, |parts| parts.0));
        let mut words = scan::words(line);
        let Some(first) = words.next() else { continue };
        let refuse = |cause: String| Err(text.error_at(line, cause));
        let Some(keyword) = first.strip_prefix('#').map(str::to_ascii_lowercase) else {
            let Some(section) = current else {
                return refuse("only comments may stand before the first #keyword".into());
            };
            Vec::push(&mut sections[section], line);
            continue;
        };
        current = SECTIONS.iter().position(|&name| name == keyword);
        let first = shown(first);
        if GRAPH_SECTIONS.contains(&&*keyword) {
            return refuse(format!(
                "the section {first} gives Hex by a graph, which is not read: \
                 list the paths under #blackwins"
            ));
        } else if current.is_none() {
            return refuse(format!("unknown section {first}"));
        } else if words.next().is_some() {
            return refuse(format!("only a comment may follow {first} on its line"));
        }
    }
    Ok(sections)
}

fn names<'a>(lines: &[&'a str]) -> impl Iterator<Item = &'a str> {
    lines.iter().flat_map(|&line| scan::words(line))
}

fn plies(text: &Text, times: &[&str], black_turns: &[&str]) -> Result<Vec<Player>> {
    let mut known = FxHashSet::default();
    if let Some(time) = names(times).find(|&time| !known.insert(time)) {
        return Err(text.error_at(time, format!("#times names {} twice", shown(time))));
    }
    if let Some(time) = names(black_turns).find(|time| !known.contains(time)) {
        return Err(text.error_at(time, format!("{} is not in #times", shown(time))));
    }
    let black: FxHashSet<_> = names(black_turns).collect();
    let player = |time| if black.contains(time) { Player::Maker } else { Player::Breaker };
    Ok(names(times).map(player).collect())
}

pub(super) fn read(text: &Text, limits: &Limits) -> Result<BoardFile> {
    let sections = sections(text, limits)?;
    if sections.iter().all(Vec::is_empty) {
        return Err(text.error("the file holds no game"));
    }
    let [positions, black_wins, white_wins, times, black_turns, first_moves, black, white, _] =
        sections;
    let labels = names(&positions).unique().collect_vec();
    let numbers: FxHashMap<&str, u32> = labels.iter().copied().zip(0..).collect();
    let cells = |lines: &[&str]| -> Result<Vec<u32>> {
        let cell = |name| {
            let missing = || text.error_at(name, format!("{} is not in #positions", shown(name)));
            numbers.get(name).copied().ok_or_else(missing)
        };
        names(lines).map(cell).process_results(|cells| cells.sorted_unstable().dedup().collect())
    };
    let sets = |lines: &[&str]| -> Result<Hypergraph> {
        let mut sets = Hypergraph::new(labels.len());
        for &line in lines {
            limits.check_every(sets.len())?;
            sets.push(cells(&[line])?)?;
        }
        Ok(sets)
    };
    let (maker, breaker) = (cells(&black)?, cells(&white)?);
    if let Some(name) = names(&white).find(|name| maker.binary_search(&numbers[name]).is_ok()) {
        return Err(text.error_at(name, format!("both players start with {}", shown(name))));
    }
    let mut plies = plies(text, &times, &black_turns)?;
    plies.truncate(labels.len() - maker.len() - breaker.len());
    let (white_sets, first_moves) = (sets(&white_wins)?.distinct(), cells(&first_moves)?);
    let schedule = Schedule { plies, white_sets, first_moves };
    let board =
        Listed::new(labels.iter().map(|&label| label.into()).collect(), sets(&black_wins)?)?;
    let named = |cells: Vec<u32>| cells.iter().map(|&cell| labels[cell as usize].into()).collect();
    let source = Source::Scheduled(Arc::new(board), Arc::new(schedule));
    Ok(BoardFile { source, maker: named(maker), breaker: named(breaker) })
}
