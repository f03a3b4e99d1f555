//! One thread of the depth-first proof-number search.
//!
//! A visit first plays whatever needs no choice: a win at once, a forced block, twins set aside.
//! Only the games that are left go into the table. On the way back, each of these steps turns the
//! win below it into a win above it, with its relevance zone.

use std::sync::{Arc, Mutex};

use super::choice::{Choice, Costs};
use super::plan::{Plan, Step, Win};
use super::survey::{ONE, Survey, key, out_of_time, pad, play};
use super::table::{Entry, Table, lock};
use super::{cutoff, labelling, tune};
use crate::check::strategy::cells::{Cells, Spot};
use crate::check::strategy::race::Side::{self, Attacker, Defender};
use crate::check::strategy::race::{Clock, Sides};
use crate::check::strategy::residual::Residual;

/// Pairs are looked for only below this potential, and among this many sets.
const PAIRING_SETS: usize = 256;

pub(super) enum Outcome<const W: usize> {
    Won(Win<W>),
    /// With the key of the game in the table that decides this one.
    Open(Costs, u64),
}

impl<const W: usize> Outcome<W> {
    fn map(self, earlier: impl FnOnce(Win<W>) -> Win<W>) -> Self {
        match self {
            Self::Won(win) => Self::Won(earlier(win)),
            open => open,
        }
    }
}

/// What a visit is asked for.
#[derive(Clone, Copy)]
struct Request<const W: usize> {
    /// Return when a cost reaches its threshold.
    thresholds: Costs,
    /// Each side's open moves at its last choice: the other side's zone had better leave them out.
    open: Sides<Cells<W>>,
    /// How many choices lie above.
    depth: u32,
}

pub(super) struct Worker<'a, const W: usize> {
    table: &'a Table<W>,
    clock: &'a Clock,
    survey: Survey<W>,
    /// The sets looked at so far, and some more for each visit.
    pub(super) effort: u64,
    pub(super) visits: u32,
    /// The effort at which to go back to the root.
    pause: u64,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub(super) fn new(table: &'a Table<W>, clock: &'a Clock) -> Self {
        Self { table, clock, survey: Survey::new(), effort: 0, visits: 0, pause: 0 }
    }

    /// Works on `root` for about this much effort.
    pub(super) fn run(
        &mut self,
        root: &Residual<W>,
        first_moves: Option<Cells<W>>,
        effort: u64,
    ) -> Option<Win<W>> {
        self.pause = self.effort + effort;
        let request = Request {
            thresholds: Sides([f32::INFINITY; 2]),
            open: Sides([Cells::NONE; 2]),
            depth: 0,
        };
        let outcome = match (first_moves.filter(|_| root.winner().is_none()), self.clock.mover(0)) {
            (Some(moves), Some(mover)) => {
                self.survey.take(root);
                let (key, choice) = (!key(root), Choice::new(mover, moves, &self.survey));
                let entry = self.table.offer(key, Entry::Open(Arc::new(Mutex::new(choice))));
                self.enter(root, mover, key, entry, &request)
            }
            _ => self.visit(root, &request),
        };
        match outcome {
            Outcome::Won(win) => Some(win),
            Outcome::Open(..) => None,
        }
    }

    fn visit(&mut self, game: &Residual<W>, request: &Request<W>) -> Outcome<W> {
        self.visits = self.visits.wrapping_add(1);
        self.effort += (32 + game.sets[Attacker].len() + game.sets[Defender].len()) as u64;
        let (None, Some(mover)) = (game.winner(), self.clock.mover(game.ply)) else {
            let winner = game.winner().unwrap_or(Defender);
            let zone =
                pad(Cells::NONE, &game.sets[winner.other()], 1, request.open[winner.other()]);
            return Outcome::Won(Win { winner, zone, plan: Plan::End });
        };
        if let Some(spot) = self.winning_move(game, mover).or_else(|| self.forced_move(game, mover))
        {
            return self
                .visit(&play(game, self.clock, mover, spot), request)
                .map(|win| self.before(game, mover, spot, win, request));
        }
        self.survey.take(game);
        if self.clock.alternates(game.ply)
            && let Some(outcome) = self.reduce(game, mover, request)
        {
            return outcome;
        }
        let key = key(game);
        let entry = self
            .table
            .get(key)
            .unwrap_or_else(|| self.table.offer(key, self.first_look(game, mover, request)));
        self.enter(game, mover, key, entry, request)
    }

    /// A cell of a set that the mover can complete before the other side moves.
    fn winning_move(&self, game: &Residual<W>, mover: Side) -> Option<Spot> {
        let plies = std::iter::successors(Some(game.ply), |&ply| Some(self.clock.after(ply)));
        let turn = plies.take_while(|&ply| self.clock.mover(ply) == Some(mover)).count() as u32;
        match turn {
            1 => game.sets[mover].iter().find(|set| set.is_single())?.iter().next(),
            _ => game.sets[mover].iter().find(|set| set.len() <= turn)?.iter().next(),
        }
    }

    /// A cell at which the other side threatens to win in the next ply.
    fn forced_move(&self, game: &Residual<W>, mover: Side) -> Option<Spot> {
        let threat = game.sets[mover.other()].iter().find(|set| set.is_single())?;
        threat
            .iter()
            .next()
            .filter(|_| self.clock.mover(self.clock.after(game.ply)) == Some(mover.other()))
    }

    /// The win in `game`, from the win after a move that wins at once or is forced.
    fn before(
        &self,
        game: &Residual<W>,
        mover: Side,
        spot: Spot,
        win: Win<W>,
        request: &Request<W>,
    ) -> Win<W> {
        if win.winner == mover {
            return win.after_move(spot);
        }
        let zone = win.zone | Cells::only(spot) | out_of_time(game, self.clock, mover, spot);
        win.after(pad(zone, &game.sets[mover], 2, request.open[mover]), |plan| {
            Step::Force(spot, plan)
        })
    }

    /// Settles or simplifies a game in which the sides alternate. If it cannot, the survey stands.
    fn reduce(
        &mut self,
        game: &Residual<W>,
        mover: Side,
        request: &Request<W>,
    ) -> Option<Outcome<W>> {
        let twins = self.survey.twins();
        if !twins.is_empty() {
            let paired: Cells<W> = twins.as_flattened().iter().copied().collect();
            let mut rest = game.clone();
            rest.sets[Attacker].retain(|set| !set.meets(paired));
            let outcome = self.visit(&rest, request);
            return Some(
                outcome
                    .map(|win| if win.winner == Defender { win.after_pairs(&twins) } else { win }),
            );
        }
        let potential = self.survey.potential[Attacker];
        if potential < ONE
            && (mover == Defender || potential + self.survey.heaviest(Attacker) < ONE)
        {
            return Some(Outcome::Won(cutoff::by_potential(
                &game.sets[Attacker],
                mover,
                request.open[Attacker],
            )));
        }
        if mover == Defender
            || !game.sets[Defender].is_empty()
            || matches!(self.clock, Clock::Bounded(_))
        {
            return None;
        }
        // If a set lacks two cells and one is in no other set, the attacker takes the other for
        // nothing. The defender gets the same game by setting the two aside.
        let [gift, block] =
            game.sets[Attacker].iter().filter(|set| set.len() == 2).find_map(|&set| {
                let block =
                    set.iter().find(|&spot| self.survey.weight(Attacker, spot) == ONE / 4)?;
                Some([(set - Cells::only(block)).iter().next()?, block])
            })?;
        let rest = play(&play(game, self.clock, Attacker, gift), self.clock, Defender, block);
        Some(self.visit(&rest, request).map(|win| match win.winner {
            Attacker => {
                win.after(Cells::only(block), |plan| Step::Force(block, plan)).after_move(gift)
            }
            Defender => win.after_pairs(&[[gift, block]]),
        }))
    }

    /// The entry for a game that the table does not have. The survey is of this game.
    fn first_look(&self, game: &Residual<W>, mover: Side, request: &Request<W>) -> Entry<W> {
        if self.clock.alternates(game.ply)
            && game.sets[Attacker].len() <= PAIRING_SETS
            && (self.survey.potential[Attacker] as f32) < tune()[12 + mover as usize] * ONE as f32
            && let Some(win) = cutoff::by_pairs(&game.sets[Attacker], mover, request.open[Attacker])
        {
            return Entry::Won(win, 1);
        }
        if (request.depth as f32) < tune()[9] {
            let (order, key) = labelling::canonical(game);
            if let Entry::Order(first) = self.table.offer(key, Entry::Order(order.clone().into()))
                && *first != *order
            {
                let map: Arc<[_]> =
                    order.iter().zip(&*first).map(|(&from, &to)| [from, to]).collect();
                return Entry::Alias(map);
            }
        }
        Entry::Open(Arc::new(Mutex::new(Choice::new(
            mover,
            self.survey.best_moves(),
            &self.survey,
        ))))
    }

    fn enter(
        &mut self,
        game: &Residual<W>,
        mover: Side,
        key: u64,
        entry: Entry<W>,
        request: &Request<W>,
    ) -> Outcome<W> {
        match entry {
            Entry::Won(win, _) => Outcome::Won(win),
            Entry::Open(choice) => self.choose(game, mover, key, &choice, request),
            Entry::Alias(map) => {
                let mut renamed = game.clone();
                renamed.relabel(&map);
                self.visit(&renamed, request).map(|win| win.after_renaming(&map))
            }
            Entry::Order(_) => unreachable!("two keys of 64 bits are equal"),
        }
    }

    /// Tries the moves of `game`, the cheapest first, until it is solved or a threshold is reached.
    fn choose(
        &mut self,
        game: &Residual<W>,
        mover: Side,
        key: u64,
        shared: &Mutex<Choice<W>>,
        request: &Request<W>,
    ) -> Outcome<W> {
        let mut choice = lock(shared);
        let mut tried = false;
        loop {
            if let Some(win) = &choice.won {
                return Outcome::Won(win.clone());
            }
            let costs = choice.costs();
            let paused = tried && self.effort >= self.pause;
            if paused || Side::BOTH.iter().any(|&side| costs[side] >= request.thresholds[side]) {
                return Outcome::Open(costs, key);
            }
            let pick = choice.pick(costs, request.thresholds);
            let mut below = Request {
                thresholds: pick.thresholds,
                open: request.open,
                depth: request.depth + 1,
            };
            below.open[mover] = choice.open_moves();
            drop(choice);

            let start = self.visits;
            let outcome = self.visit(&play(game, self.clock, mover, pick.spot), &below);
            tried = true;
            choice = lock(shared);
            choice.work = choice.work.saturating_add(self.visits.wrapping_sub(start));
            let win = match outcome {
                _ if choice.won.is_some() => continue,
                Outcome::Open(costs, key) => {
                    choice.still_open(pick.spot, costs, key);
                    continue;
                }
                Outcome::Won(win) if win.winner == mover => win.after_move(pick.spot),
                Outcome::Won(win) => {
                    choice.answered(
                        win.zone | out_of_time(game, self.clock, mover, pick.spot),
                        win.plan,
                    );
                    if !choice.is_lost() {
                        continue;
                    }
                    self.survey.take(game);
                    choice.join(&self.survey)
                }
            };
            self.table.put(key, Entry::Won(win.clone(), choice.work));
            choice.close(win);
        }
    }
}
