//! Croft's game is won on turn T. The winner has a plan that wins by turn T against every reply
//! anywhere on the plane ([`view`]), and the loser can keep him from winning sooner ([`delay`]).
//!
//! The plan is a finite tree, listed depth first. It never lists the opponent's moves: it counts
//! his points, and splits into two cases only on whether he owns a point that the plan needs.

pub(crate) mod delay;
pub(crate) mod view;

use serde::{Deserialize, Serialize};

use self::view::View;
use super::{Finding, Rule, Step};
use crate::certificate::Verdict;
use crate::error::{Error, Result, require};
use crate::game::croft::Point;
use crate::game::source::counted;
use crate::game::{Kind, Rules};

pub(crate) const RULE: Rule = Rule {
    name: "croft",
    lemma: "the rules Count, One line, Fresh ground and Fan for Croft's game",
    check,
};

pub(super) const RULES: &[Rule] = &[RULE];

/// One line of a plan.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Action {
    /// Go on far from every point that is taken.
    Fresh,
    /// The plan for when the opponent does not own this point follows, then that for when he does.
    Look(Point),
    /// Take these points, and with `block` two more by One line. The opponent then has his turn.
    Play { points: Vec<Point>, block: bool },
    /// Complete one of these windows, each given by its first point and its step.
    Win(Vec<[Point; 2]>),
}

fn check(step: &mut Step) -> Result<Finding> {
    let Kind::Croft(game) = step.game.0 else {
        return Err(Error::rejected("the game is not Croft's"));
    };
    let (first_turn, winner) = match (game.rules, step.claimed) {
        (Rules::Strong, Verdict::First) => (1, "The first player"),
        (Rules::Strong, Verdict::Second) => (2, "The second player"),
        (Rules::MakerBreaker, Verdict::Maker) => (1, "Maker"),
        (_, other) => return Err(Error::rejected(format!("no plan proves {other} here"))),
    };
    let mut open = vec![View::start(game, first_turn)?];
    let (mut last_turn, mut cases) = (0, 0u64);
    while let Some(mut view) = open.pop() {
        step.limits.check()?;
        let (action,) = step.data()?.ok_or_else(|| Error::rejected("a case has no plan"))?;
        match action {
            Action::Fresh => view.go_fresh(),
            Action::Look(point) => open.push(view.look(point)?),
            Action::Play { points, block } => view.play(&points, block)?,
            Action::Win(windows) => {
                view.win(&windows)?;
                (last_turn, cases) = (last_turn.max(view.turn()), cases + 1);
                continue;
            }
        }
        open.push(view);
    }
    let soonest = delay::soonest_win(game.n, first_turn);
    require!(
        last_turn == soonest,
        "the plan wins by turn {last_turn}, but nothing rules out a win on turn {soonest}"
    );
    let statement = format!(
        "{winner} wins {} by turn {last_turn} on the infinite board, by a plan of {}, \
         and cannot force a win sooner.",
        step.game.describe(),
        counted(cases, "case"),
    );
    Ok(Finding::new(step.claimed.with("turn", last_turn), statement))
}
