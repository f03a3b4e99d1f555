//! Searches for a plan that wins Croft's game on the first turn that the checker cannot rule out.
//!
//! Each turn tries compact patterns, on fresh ground or beside the winner's own points, first
//! assuming that the opponent is not in the way and then for each point where he could be.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::certificate::{Proof, Verdict};
use crate::check::croft::delay::{one_line, soonest_win};
use crate::check::croft::view::View;
use crate::check::croft::{Action, RULE};
use crate::error::{Error, Result};
use crate::game::croft::{Croft, Point, Window};
use crate::game::{Game, Kind, Rules};
use crate::limits::Limits;

/// How many windows the search for one player's plan may weigh.
const BUDGET: u64 = 20_000_000;
/// The most points in one turn's pattern.
const LARGEST_PATTERN: usize = 6;

type Plan = Vec<Action>;

pub(crate) fn prove(game: &Game, limits: &Limits) -> Result<Proof> {
    let Kind::Croft(croft) = game.0 else {
        return Err(Error::input(format!("{game} is not Croft's game")));
    };
    let candidates: &[_] = match croft.rules {
        Rules::Strong => &[(1, Verdict::First), (2, Verdict::Second)],
        Rules::MakerBreaker => &[(1, Verdict::Maker)],
    };
    for &(first_turn, verdict) in candidates.iter().sorted_by_key(|c| soonest_win(croft.n, c.0)) {
        let last_turn = soonest_win(croft.n, first_turn);
        let mut search = Search { game: croft, last_turn, budget: BUDGET, limits };
        if let Ok(view) = View::start(croft, first_turn)
            && let Some(plan) = search.plan(&view)?
        {
            let mut proof = Proof::new(RULE.name, game, verdict.with("turn", last_turn));
            plan.iter().for_each(|action| proof.push_data([action]));
            return Ok(proof);
        }
    }
    Err(Error::unknown(format!(
        "no plan was found that settles both the winner of {} and the winning turn",
        game.describe()
    )))
}

struct Search<'a> {
    game: Croft,
    last_turn: u32,
    budget: u64,
    limits: &'a Limits,
}

impl Search<'_> {
    fn plan(&mut self, view: &View) -> Result<Option<Plan>> {
        let mut fresh = view.clone();
        fresh.go_fresh();
        let untouched = view.hidden() == 0 && view.own().is_empty() && view.theirs().is_empty();
        if !untouched && let Some(plan) = self.plan_here(&fresh)? {
            return Ok(Some([vec![Action::Fresh], plan].concat()));
        }
        if view.own().is_empty() && !untouched { Ok(None) } else { self.plan_here(view) }
    }

    /// A plan that stays on the present ground for this turn.
    fn plan_here(&mut self, view: &View) -> Result<Option<Plan>> {
        self.limits.check()?;
        let turn = view.turn();
        if turn == self.last_turn {
            return Ok(self.fan(view).map(|windows| vec![Action::Win(windows)]));
        }
        let can_block = self.game.rules == Rules::Strong && one_line(self.game.n, turn + 1);
        let near = neighbours(view);
        for size in 0..=LARGEST_PATTERN.min(turn as usize) {
            for points in near.iter().copied().combinations(size) {
                if !self.spend(view) {
                    return Ok(None);
                }
                let mut hoped = view.clone();
                let unsure = points.iter().copied().filter(|&point| !view.can_take(point));
                let others: Vec<_> = unsure.map(|p| hoped.look(p).map(|v| (p, v))).try_collect()?;
                let blocks = [false, true].into_iter().filter(|&block| !block || can_block);
                let played =
                    blocks.map(|block| (block, hoped.clone())).find_map(|(block, mut v)| {
                        v.play(&points, block).is_ok().then_some((block, v))
                    });
                let Some((block, next)) = played else { continue };
                let Some(rest) = self.plan(&next)? else { continue };
                let mut plan: Plan = others.iter().map(|other| Action::Look(other.0)).collect();
                plan.push(Action::Play { points, block });
                plan.extend(rest);
                // The opponent may well be there, so no other pattern would avoid a case that fails.
                for (_, other) in others.iter().rev() {
                    let Some(rest) = self.plan(other)? else { return Ok(None) };
                    plan.extend(rest);
                }
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    /// Pays for weighing the windows through the known points. False once the budget is spent.
    fn spend(&mut self, view: &View) -> bool {
        let points = view.own().len() + view.theirs().len() + LARGEST_PATTERN;
        self.budget = self.budget.saturating_sub(points as u64 * 4 * u64::from(self.game.n));
        self.budget > 0
    }

    /// Enough threats with disjoint gaps, chosen greedily along each line.
    fn fan(&self, view: &View) -> Option<Vec<[Point; 2]>> {
        let (n, own) = (self.game.n, view.own());
        let centres = own.iter().copied().chain(own.is_empty().then_some(Point(0, 0)));
        let threats = centres.flat_map(|point| Window::through(point, n)).filter(|window| {
            let held = own.iter().filter(|&&point| window.holds(point)).count() as u32;
            held + view.turn() >= n
        });
        let mut used = view.theirs().clone();
        let mut fan = Vec::new();
        for window in threats.sorted().dedup() {
            if !window.points().any(|point| used.contains(&point)) {
                used.extend(window.points().filter(|point| !own.contains(point)));
                fan.push([window.start, window.step]);
            }
        }
        let needed = view.hidden() as usize + 1;
        (fan.len() >= needed).then(|| fan[..needed].to_vec())
    }
}

/// The points next to the winner's own that may be free, or on fresh ground a square of nine.
fn neighbours(view: &View) -> Vec<Point> {
    let centres = view.own().iter().copied().chain(view.own().is_empty().then_some(Point(1, 1)));
    let around = iproduct!(centres, -1..=1, -1..=1).map(|(p, x, y)| Point(p.0 + x, p.1 + y));
    let open = around.filter(|p| !view.own().contains(p) && !view.theirs().contains(p));
    open.collect::<BTreeSet<_>>().into_iter().collect()
}
