//! Hex on an empty board: a pairing for the player with the shorter way, or strategy stealing.

use super::by_pairing;
use crate::certificate::{Proof, Verdict};
use crate::check::criterion::hex::{RULE, empty_hex};
use crate::check::pairing::pairs;
use crate::error::Result;
use crate::game::{Game, Player};
use crate::limits::Limits;

/// Square boards up to this side are left to the tree search, whose strategy can be played.
const LARGEST_SEARCHED: u32 = 4;

pub(super) fn prove(game: &Game, limits: &Limits) -> Result<Option<Proof>> {
    let Ok((rows, columns, first)) = empty_hex(game) else { return Ok(None) };
    if rows > columns {
        return paired(game, limits);
    }
    if rows < columns {
        let other = paired(&Game::parse(&format!("hex:{columns},{rows}"))?, limits)?;
        return Ok(other.map(|other| Proof::new(RULE.name, game, Verdict::Maker).premise(other)));
    }
    let verdict = if first == Player::Maker { Verdict::Maker } else { Verdict::Breaker };
    Ok((rows > LARGEST_SEARCHED).then(|| Proof::new(RULE.name, game, verdict)))
}

/// With c columns and more rows, the first c + 1 rows are two triangles. Breaker pairs each cell of
/// one with its mirror image in the other.
pub(super) fn paired(game: &Game, limits: &Limits) -> Result<Option<Proof>> {
    let Some((_, side, _)) = empty_hex(game).ok().filter(|(rows, columns, _)| rows > columns)
    else {
        return Ok(None);
    };
    let count = u64::from(side) * u64::from(side + 1) / 2;
    limits.reserve(64 * count)?;
    let mut proof = Proof::new(pairs::RULE.name, game, Verdict::Pairing.with("pairs", count));
    for row in 1..=side {
        limits.check()?;
        for column in 1..=side + 1 - row {
            let mirrored = format!("({},{})", side + 2 - column, side + 1 - row);
            proof.push_data([format!("({row},{column})"), mirrored]);
        }
    }
    Ok(Some(by_pairing(game, proof)))
}
