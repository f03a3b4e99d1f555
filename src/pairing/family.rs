//! A pairing of Q(n,n-c) for all large n: one for a small cube, lifted by induction.

use std::time::Duration;

use super::SearchOptions;
use crate::certificate::{Proof, Verdict};
use crate::check::family::induction;
use crate::check::pairing::facets;
use crate::error::{Error, ErrorKind, Result};
use crate::game::Game;
use crate::game::family::Family;
use crate::game::subcube::MAX_NAMED_DIMENSION;
use crate::limits::Limits;

/// The time for each cube in the first round. Each further round has four times as much.
const FIRST_BUDGET: Duration = Duration::from_secs(4);
/// How many cubes a round tries. Larger ones have looser constraints but many more of them.
const CUBES_IN_A_ROUND: usize = 4;

/// Tries the members in increasing order, so the theorem starts at the least n that was in reach.
pub(crate) fn prove(game: &Game, options: &SearchOptions, limits: &Limits) -> Result<Proof> {
    let family = Family::of(game)?;
    if options.minimize || options.max_pairs.is_some() {
        return Err(Error::input(format!(
            "--minimize and --max-pairs apply to one cube, and {family} is a family: \
             search one Q(n,k), export its pairs, and give them to verify '{family}'"
        )));
    }
    let mut open = Vec::new();
    for n in family.least_n()..=MAX_NAMED_DIMENSION {
        let cube = family.member(n)?;
        open.extend(facets::average(cube, cube.k(), 1u8.into(), limits)?.map(|_| cube));
    }
    let mut obstacle = Error::too_large(format!(
        "{family} has no pairing in a cube whose cells can be listed: \
         the limit on n is {MAX_NAMED_DIMENSION}"
    ));
    let mut budget = FIRST_BUDGET;
    while !open.is_empty() {
        for cube in open.clone().into_iter().take(CUBES_IN_A_ROUND) {
            let own_limits = limits.clone().with_time(budget);
            match super::prove(&cube.into(), options, &own_limits) {
                Ok(base) if base.answer.verdict == Verdict::Pairing => {
                    let answer = induction::answer(&base.answer, cube.n())?;
                    return Ok(Proof::new(induction::RULE.name, game, answer).premise(base));
                }
                Ok(_) => {
                    obstacle = Error::unknown(format!("no member up to {cube} gave a pairing"));
                }
                Err(error) if error.kind() == ErrorKind::Unknown => {
                    limits.check()?;
                    if own_limits.check().is_err() {
                        continue;
                    }
                    obstacle = error;
                }
                Err(error) if error.kind() == ErrorKind::TooLarge => {
                    open.retain(|&smaller| smaller < cube);
                    obstacle = Error::unknown(format!("no small member gave a pairing: {error}"));
                    break;
                }
                Err(error) => return Err(error),
            }
            // More time would not change this cube's outcome.
            open.retain(|&other| other != cube);
        }
        budget = budget.saturating_mul(4);
    }
    Err(obstacle)
}
