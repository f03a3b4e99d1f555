//! What the winner knows at the start of one of his turns, and what he may do with it.
//!
//! Spare points. A turn that names fewer points than it must claim, or names one that he owns,
//! puts the rest anywhere. An extra point spoils none of his threats and gives the opponent none.
//!
//! Fresh ground. Finitely many points are taken and the rest of the plan names finitely many. So it
//! can be played at a translate where no window holds both a point taken earlier and a named one.
//!
//! Fan. Let him have more threats than the opponent has hidden points, with no known point of the
//! opponent's in any and with disjoint gaps, a gap being what he still needs of a window. Each
//! hidden point lies in at most one gap, so one threat is intact, and he wins on this turn.
//!
//! Under strong rules the opponent must not win first. A window open to the opponent holds at most
//! [`View::crowd`] of his points, so he cannot win on a turn t with crowd + t < n.

use std::collections::BTreeSet;

use super::delay::one_line;
use crate::error::{Error, Result, require};
use crate::game::Rules;
use crate::game::croft::{Croft, DIRECTIONS, Point, Window};

/// The most points that one case of a plan may know about.
const MAX_POINTS: usize = 256;
/// The greatest size of a coordinate in a plan.
const MAX_COORDINATE: u32 = 1 << 20;

#[derive(Clone)]
pub(crate) struct View {
    game: Croft,
    turn: u32,
    /// The points on the present ground that the winner is known to own.
    own: BTreeSet<Point>,
    /// Those that the opponent is known to own.
    theirs: BTreeSet<Point>,
    /// Those that the opponent is known not to own, on this turn.
    clear: BTreeSet<Point>,
    /// How many more points he has taken since the present ground was chosen. They may be anywhere.
    hidden: u32,
    /// The most points that he took before then in any one window that is open to him.
    earlier: u32,
}

impl View {
    /// The view on the winner's first turn, which is 1 or 2.
    pub(crate) fn start(game: Croft, turn: u32) -> Result<Self> {
        require!(turn == 1 || game.n > 1, "the opponent may win on turn 1");
        let none = BTreeSet::new;
        let hidden = turn - 1;
        Ok(Self { game, turn, own: none(), theirs: none(), clear: none(), hidden, earlier: 0 })
    }

    pub(crate) fn turn(&self) -> u32 {
        self.turn
    }

    pub(crate) fn own(&self) -> &BTreeSet<Point> {
        &self.own
    }

    pub(crate) fn theirs(&self) -> &BTreeSet<Point> {
        &self.theirs
    }

    pub(crate) fn hidden(&self) -> u32 {
        self.hidden
    }

    /// Whether the opponent certainly does not own the point.
    pub(crate) fn can_take(&self, point: Point) -> bool {
        let known = self.own.contains(&point) || self.clear.contains(&point);
        known || (self.hidden == 0 && !self.theirs.contains(&point))
    }

    /// A bound on the opponent's points in any window that holds none of the winner's.
    fn crowd(&self) -> u32 {
        let windows = self.theirs.iter().flat_map(|&point| Window::through(point, self.game.n));
        let open = windows.filter(|window| !self.own.iter().any(|&point| window.holds(point)));
        let known = open.map(|window| self.theirs.iter().filter(|&&p| window.holds(p)).count());
        self.earlier.max(known.max().unwrap_or(0) as u32) + self.hidden
    }

    pub(crate) fn go_fresh(&mut self) {
        (self.earlier, self.hidden) = (self.crowd(), 0);
        for points in [&mut self.own, &mut self.theirs, &mut self.clear] {
            points.clear();
        }
    }

    /// Becomes the case in which the opponent does not own `point`, and returns the other.
    pub(crate) fn look(&mut self, point: Point) -> Result<Self> {
        self.admit(&[point])?;
        let unknown = !self.can_take(point) && !self.theirs.contains(&point);
        require!(unknown, "it is known already whether the opponent owns {point}");
        let mut taken = self.clone();
        taken.theirs.insert(point);
        taken.hidden -= 1;
        self.clear.insert(point);
        Ok(taken)
    }

    /// Plays this turn, and lets the opponent play the next.
    pub(crate) fn play(&mut self, points: &[Point], block: bool) -> Result<()> {
        self.admit(points)?;
        let (n, turn, next) = (self.game.n, self.turn, self.turn + 1);
        require!(turn < n, "turn {turn} can claim a whole window, so the plan must end there");
        let count = points.len() + if block { 2 } else { 0 };
        require!(count <= turn as usize, "turn {turn} cannot claim {count} points");
        for &point in points {
            require!(self.can_take(point), "the opponent may own {point} on turn {turn}");
        }
        self.own.extend(points);
        if block {
            require!(one_line(n, next), "two points may not stop all threats for turn {next}");
        } else if self.game.rules == Rules::Strong {
            require!(self.crowd() + next < n, "the opponent may win on turn {next}");
        }
        self.clear.clear();
        (self.hidden, self.turn) = (self.hidden + next, next + 1);
        Ok(())
    }

    /// Tests that these windows are a fan that wins on this turn.
    pub(crate) fn win(&self, windows: &[[Point; 2]]) -> Result<()> {
        let (count, hidden, turn) = (windows.len(), self.hidden, self.turn);
        require!(count > hidden as usize, "{hidden} hidden points may spoil all {count} threats");
        self.admit(&windows.iter().map(|&[start, _]| start).collect::<Vec<_>>())?;
        let mut gaps = BTreeSet::new();
        for &[start, step] in windows {
            require!(DIRECTIONS.contains(&step), "{step} is not the step of a window");
            let window = Window { step, start, n: self.game.n };
            let gap = window.points().filter(|point| !self.own.contains(point));
            let size = gap.clone().count();
            require!(size <= turn as usize, "turn {turn} cannot complete the window {window}");
            for point in gap {
                require!(!self.theirs.contains(&point), "the opponent owns {point}");
                require!(gaps.insert(point), "two threats need the point {point}");
            }
        }
        Ok(())
    }

    fn admit(&self, points: &[Point]) -> Result<()> {
        let known = self.own.len() + self.theirs.len() + self.clear.len();
        let far = |p: &Point| p.0.unsigned_abs().max(p.1.unsigned_abs()) > MAX_COORDINATE;
        if known + points.len() > MAX_POINTS || points.iter().any(far) {
            return Err(Error::too_large(format!(
                "the limit on a case is {MAX_POINTS} points, with coordinates up to {MAX_COORDINATE}"
            )));
        }
        Ok(())
    }
}
