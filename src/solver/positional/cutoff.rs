//! Wins for the defender that need no search: some pairs set aside, and a low potential for the rest.

use super::plan::{Plan, Win};
use super::survey::{ONE, weight};
use crate::check::strategy::cells::{Cells, Spot};
use crate::check::strategy::race::Side;

/// The weight of each cell's sets.
struct Weights<const W: usize>([[u64; 64]; W]);

impl<const W: usize> Weights<W> {
    fn of(sets: &[Cells<W>]) -> Self {
        let mut weights = Self([[0; 64]; W]);
        sets.iter().for_each(|&set| weights.add(set, weight(set)));
        weights
    }

    #[inline]
    fn add(&mut self, cells: Cells<W>, weight: u64) {
        let weights = self.0.as_flattened_mut();
        cells.iter().for_each(|spot| weights[usize::from(spot)] += weight);
    }

    #[inline]
    fn at(&self, spot: Spot) -> u64 {
        self.0.as_flattened()[usize::from(spot)]
    }

    fn most(&self, cells: Cells<W>) -> u64 {
        cells.iter().map(|spot| self.at(spot)).max().unwrap_or(0)
    }
}

/// The win in a game whose potential is low enough. Its zone leaves out as many cells as the
/// potential allows, those of `wanted` first, and the lightest first.
pub(super) fn by_potential<const W: usize>(
    sets: &[Cells<W>],
    mover: Side,
    wanted: Cells<W>,
) -> Win<W> {
    if sets.is_empty() {
        return Win { winner: Side::Defender, zone: Cells::NONE, plan: Plan::End };
    }
    let mut weights = Weights::of(sets);
    let mut total: u64 = sets.iter().map(|&set| weight(set)).sum();
    let mut zone = Cells::union(sets);
    let mut most = if mover == Side::Attacker { weights.most(zone) } else { 0 };
    let affordable = zone.iter().filter(|&spot| total + most + weights.at(spot) < ONE);
    let mut order: Vec<_> =
        affordable.map(|spot| (!wanted.has(spot), weights.at(spot), spot)).collect();
    order.sort_unstable();
    for (_, _, spot) in order {
        let raised = total + weights.at(spot);
        if raised + most >= ONE {
            continue;
        }
        // The sums only ever overstate the truth, so they need not be put back after a failure.
        let mut touched = Cells::NONE;
        for &set in sets.iter().filter(|set| set.has(spot)) {
            weights.add((set & zone) - Cells::only(spot), weight(set & zone));
            touched |= set & zone;
        }
        let heaviest = if mover == Side::Attacker {
            most.max(weights.most(touched - Cells::only(spot)))
        } else {
            0
        };
        if raised + heaviest < ONE {
            (total, most, zone) = (raised, heaviest, zone - Cells::only(spot));
        }
    }
    Win { winner: Side::Defender, zone, plan: Plan::Potential }
}

/// Sets aside, one at a time, the pair that lowers the potential most, until that is low enough.
pub(super) fn by_pairs<const W: usize>(
    sets: &[Cells<W>],
    mover: Side,
    wanted: Cells<W>,
) -> Option<Win<W>> {
    let mut sets = sets.to_vec();
    let mut pairs = Vec::new();
    loop {
        let weights = Weights::of(&sets);
        let total: u64 = sets.iter().map(|&set| weight(set)).sum();
        let added = if mover == Side::Attacker { weights.most(Cells::union(&sets)) } else { 0 };
        if total + added < ONE {
            return Some(by_potential(&sets, mover, wanted).after_pairs(&pairs));
        }
        let pair = best_pair(&sets, &weights)?;
        let cells: Cells<W> = pair.into_iter().collect();
        sets.retain(|&set| !cells.within(set));
        sets.iter_mut().for_each(|set| *set = *set - cells);
        pairs.push(pair);
    }
}

/// A pair removes the sets that hold both cells, and doubles those that hold one.
fn best_pair<const W: usize>(sets: &[Cells<W>], weights: &Weights<W>) -> Option<[Spot; 2]> {
    let mut best = (0, None);
    for &set in sets {
        // The two lightest cells of each set are the candidates.
        let mut lightest = [(u64::MAX, 0); 2];
        for cell in set.iter().map(|spot| (weights.at(spot), spot)) {
            lightest = [lightest[0].min(cell), lightest[1].min(lightest[0].max(cell))];
        }
        let [(light, a), (heavy, b)] = lightest;
        if heavy == u64::MAX {
            return None;
        }
        if 2 * light <= heavy + best.0 {
            continue;
        }
        let pair = Cells::only(a) | Cells::only(b);
        let shared: u64 =
            sets.iter().filter(|&&set| pair.within(set)).map(|&set| weight(set)).sum();
        let gain = (3 * shared).saturating_sub(light + heavy);
        if gain > best.0 {
            best = (gain, Some([a, b]));
        }
    }
    best.1
}
