//! The linear relaxation of a case, by the primal-dual hybrid gradient method of Chambolle and Pock.
//!
//! Any weights give a sound count, so they need not be optimal. Unlike the simplex method this starts
//! from the weights of the case before, and takes time linear in the model at each step.

use itertools::izip;

use super::counts::round;
use crate::check::pairing::case::{Case, Two};
use crate::check::pairing::count::Count;
use crate::error::Result;
use crate::game::Hypergraph;
use crate::pairing::listed::Candidates;

/// How much of each candidate is taken, and the weights of the sets and cells.
#[derive(Clone)]
pub(super) struct Point {
    pub(super) x: Vec<f32>,
    pub(super) y: Vec<f32>,
    z: Vec<f32>,
}

pub(super) struct Relaxation {
    /// The open candidates that lie in an unhandled set: their numbers and cells.
    pub(super) open: Vec<(u32, Two)>,
    /// For each of those, the unhandled sets that hold it.
    pub(super) meets: Hypergraph,
    /// The unhandled sets, each with the number of its open candidates.
    pub(super) unhandled: Vec<(u32, u32)>,
    cell_degrees: Vec<f32>,
    price: f32,
    pub(super) point: Point,
    pub(super) work: u64,
}

impl Relaxation {
    pub(super) fn new(
        candidates: &Candidates,
        case: &Case,
        price: f32,
        start: Option<&Point>,
    ) -> Result<Self> {
        let model = &candidates.model;
        let (sets, cells) = (model.demands.len(), model.uses.cell_count());
        let mut degrees = vec![Some(0); sets];
        for number in case.chosen().iter().filter_map(|&pair| candidates.number(pair)) {
            model.meets.set(number as usize).iter().for_each(|&set| degrees[set as usize] = None);
        }
        let (mut open, mut meets, mut cell_degrees) =
            (Vec::new(), Hypergraph::new(sets), vec![0.0; cells]);
        for (&pair, met, number) in izip!(&candidates.pairs, model.meets.sets(), 0..) {
            if case.is_open(pair) && met.iter().any(|&set| degrees[set as usize].is_some()) {
                meets.push(
                    met.iter()
                        .copied()
                        .filter(|&set| degrees[set as usize].as_mut().map(|d| *d += 1).is_some()),
                )?;
                pair.iter().for_each(|&cell| cell_degrees[cell as usize] += 1.0);
                open.push((number, pair));
            }
        }
        let zero = || Point {
            x: vec![0.0; candidates.pairs.len()],
            y: vec![0.0; sets],
            z: vec![0.0; cells],
        };
        let mut point = start.map_or_else(zero, Point::clone);
        point
            .y
            .iter_mut()
            .zip(&degrees)
            .filter(|(_, degree)| degree.is_none())
            .for_each(|(y, _)| *y = 0.0);
        point
            .z
            .iter_mut()
            .zip(&cell_degrees)
            .filter(|&(_, &degree)| degree == 0.0)
            .for_each(|(z, _)| *z = 0.0);
        let unhandled =
            (0..).zip(degrees).filter_map(|(set, degree)| Some((set, degree?))).collect();
        let work = 10 * (model.meets.incidences() + sets + cells) as u64;
        Ok(Self { open, meets, unhandled, cell_degrees, price, point, work })
    }

    /// What a candidate's sets weigh, less what it costs.
    fn profit(&self, met: &[u32], [a, b]: Two) -> f32 {
        let Point { y, z, .. } = &self.point;
        met.iter().map(|&set| y[set as usize]).sum::<f32>()
            - z[a as usize]
            - z[b as usize]
            - self.price
    }

    /// Takes this many steps, and gives the surplus of the weights, in units of the price if there is one.
    pub(super) fn iterate(&mut self, steps: u64) -> f64 {
        let (mut covered, mut used) =
            (vec![0f32; self.point.y.len()], vec![0f32; self.point.z.len()]);
        for _ in 0..steps {
            for (&(number, pair), met) in self.open.iter().zip(self.meets.sets()) {
                let old = self.point.x[number as usize];
                let new = (old + self.profit(met, pair) / (met.len() + 2) as f32).clamp(0.0, 1.0);
                self.point.x[number as usize] = new;
                let ahead = 2.0 * new - old;
                if ahead != 0.0 {
                    met.iter().for_each(|&set| covered[set as usize] += ahead);
                    pair.iter().for_each(|&cell| used[cell as usize] += ahead);
                }
            }
            for &(set, degree) in &self.unhandled {
                let (y, covered) =
                    (&mut self.point.y[set as usize], std::mem::take(&mut covered[set as usize]));
                *y = (*y + (1.0 - covered) / degree.max(1) as f32).max(0.0);
            }
            for (z, used, degree) in izip!(&mut self.point.z, &mut used, &self.cell_degrees) {
                *z = (*z + (std::mem::take(used) - 1.0) / degree.max(1.0)).max(0.0);
            }
        }
        self.work += (steps + 1)
            * (2 * self.meets.incidences() + 10 * self.open.len() + covered.len() + used.len())
                as u64;
        let sum = |weights: &[f32]| weights.iter().map(|&weight| f64::from(weight)).sum::<f64>();
        let excesses = self
            .open
            .iter()
            .zip(self.meets.sets())
            .map(|(&(_, pair), met)| self.profit(met, pair).max(0.0));
        sum(&self.point.y) - sum(&self.point.z) - excesses.map(f64::from).sum::<f64>()
    }

    /// The weights in whole numbers, the greatest of them being about `levels`.
    pub(super) fn count(&self, levels: f64) -> Count {
        let greatest = self.point.y.iter().fold(self.price.max(1e-6), |most, &y| most.max(y));
        let scale = levels / f64::from(greatest);
        let scale = if self.price > 0.0 { scale.ceil() } else { scale };
        let whole = |weights: &[f32]| {
            round((0..).zip(weights.iter().map(|&weight| f64::from(weight))), scale)
        };
        Count {
            sets: whole(&self.point.y),
            cells: whole(&self.point.z),
            price: (f64::from(self.price) * scale) as u64,
        }
    }
}
