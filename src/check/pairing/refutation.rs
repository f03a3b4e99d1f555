//! Refutation by cases. Let a group of symmetries of the live winning sets preserve a case's
//! assumptions, and let p be an open pair. If a winning pairing of the case holds some image of p,
//! then the inverse symmetry takes it to one of the same size that holds p. So the case has no winning
//! pairing if it has none with p, and none with no image of p at all.
//!
//! A refutation is a tree of such splits, in which each leaf is a weighted count ([`super::count`])
//! or an LRAT proof ([`super::lrat`]). It shows that no pairing wins, or none of at most `max_pairs`
//! pairs. Under a restriction it shows that only of the pairings that obey it.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::case::{Case, Question, Two, image};
use super::count::Count;
use super::{cnf, lrat};
use crate::certificate::{Answer, Verdict};
use crate::check::{Finding, Rule, Step};
use crate::error::{Error, Result, require};
use crate::game::Permutation;
use crate::game::source::counted;
use crate::limits::Limits;

pub(crate) const RULE: Rule =
    Rule { name: "refutation", lemma: "weighted counts and LRAT, in cases up to symmetry", check };

/// The most pairs in an orbit.
const MAX_ORBIT: usize = 1 << 22;
/// The most pairs in the orbits of all the splits above one case.
const MAX_HELD: usize = 1 << 25;

/// A node of the tree. A line of data holds one, in brackets, and they come in preorder.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Node {
    /// The case with the pair follows, and then the case without its orbit.
    Split {
        pair: Two,
        symmetries: Vec<Permutation>,
    },
    Count(Count),
    /// The lines of the proof follow.
    Lrat,
}

/// The images of `pair` under the group that `generators` generate, `pair` first.
pub(crate) fn orbit(pair: Two, generators: &[Permutation], limits: &Limits) -> Result<Vec<Two>> {
    let (mut orbit, mut seen, mut done) = (vec![pair], FxHashSet::from_iter([pair]), 0);
    while let Some(&pair) = orbit.get(done) {
        orbit.extend(generators.iter().map(|map| image(map, pair)).filter(|&new| seen.insert(new)));
        done += 1;
        limits.check_every(done)?;
        if orbit.len() > MAX_ORBIT {
            return Err(Error::too_large(format!("the limit on an orbit is {MAX_ORBIT} pairs")));
        }
    }
    Ok(orbit)
}

/// What a refutation proves.
pub(crate) fn answer(question: &Question, max_pairs: Option<u64>) -> Answer {
    let answer = match (question.restriction(), max_pairs) {
        (Some(restriction), _) => Verdict::NoRestrictedPairing.with("restriction", restriction),
        (None, Some(_)) => Verdict::NeedsMorePairs.into(),
        (None, None) => Verdict::NoPairing.into(),
    };
    let name =
        if question.restriction().is_some() { "restricted_lower_bound" } else { "lower_bound" };
    max_pairs.into_iter().fold(answer, |answer, most| answer.with(name, u128::from(most) + 1))
}

/// The step's own fields: the question, and the bound on pairs.
pub(crate) fn question(step: &mut Step) -> Result<(Question, Option<u64>)> {
    let among = step.optional_field("among")?.unwrap_or_default();
    let group = step.optional_field("group")?.unwrap_or_default();
    Ok((
        Question::new(step.game.position()?, among, group, step.limits)?,
        step.optional_field("max_pairs")?,
    ))
}

/// A split on the way from the root to the case in hand.
struct Open {
    orbit: Vec<Two>,
    /// Whether the case with the pair is done.
    second: bool,
}

/// The evidence of a refutation: what was asked, and whether one LRAT proof settled it.
pub(crate) struct Refutation {
    pub(crate) question: Question,
    pub(crate) max_pairs: Option<u64>,
    pub(crate) is_plain_lrat: bool,
}

fn check(step: &mut Step) -> Result<Finding> {
    let (question, max_pairs) = question(step)?;
    let mut case = Case::root(&question, max_pairs);
    let mut path: Vec<Open> = Vec::new();
    let mut held = 0;
    let (mut counts, mut formulas) = (0u64, 0u64);
    loop {
        let [node] =
            step.data()?.ok_or_else(|| Error::rejected("a case is left without a proof"))?;
        match node {
            Node::Split { pair, symmetries } => {
                require!(case.is_open(pair), "the pair {pair:?} is not open in this case");
                require!(
                    symmetries.is_empty() || question.restriction().is_none(),
                    "under a restriction, a split takes no symmetries"
                );
                for map in &symmetries {
                    step.limits.check()?;
                    require!(
                        question.sets.is_symmetry(map),
                        "a map is not a symmetry of the live winning sets"
                    );
                    require!(
                        case.is_kept_by(map),
                        "a symmetry does not preserve the assumptions of the case"
                    );
                }
                let orbit = orbit(pair, &symmetries, step.limits)?;
                held += orbit.len();
                if held > MAX_HELD {
                    let cause = format!("the limit on the orbits above a case is {MAX_HELD} pairs");
                    return Err(Error::too_large(cause));
                }
                path.push(Open { orbit, second: false });
                case.choose(pair);
                continue;
            }
            Node::Count(count) => {
                require!(
                    count.refutes(&case, step.limits)?,
                    "the weighted count reaches no contradiction"
                );
                counts += 1;
            }
            Node::Lrat => {
                lrat::refute(&cnf::formula(&case, step.limits)?.0, step)?;
                formulas += 1;
            }
        }
        while let Some(done) = path.pop_if(|split| split.second) {
            case.unban(&done.orbit);
            held -= done.orbit.len();
        }
        let Some(split) = path.last_mut() else { break };
        split.second = true;
        case.unchoose();
        case.ban(&split.orbit);
    }

    let method = match (counts, formulas) {
        (1, 0) => "a weighted count".into(),
        (0, 1) => "an LRAT proof".into(),
        _ => format!("{} cases", counts + formulas),
    };
    let wins = super::wins(step.game)?;
    let size =
        max_pairs.map(|most| format!(" of at most {}", counted(most, "pair"))).unwrap_or_default();
    let statement = match question.restriction() {
        Some(restriction) => format!(
            "No pairing{size} that {restriction} {wins}, by {method}. This is a restricted result: it says nothing of other pairings."
        ),
        None if max_pairs.is_some() => {
            format!("No pairing{size} {wins}, whatever pairs it uses, by {method}.")
        }
        None => format!(
            "No pairing {wins}, whatever pairs it uses, by {method}. This does not say who wins."
        ),
    };
    let finding = Finding::new(answer(&question, max_pairs), statement);
    Ok(finding.with_evidence(Refutation {
        question,
        max_pairs,
        is_plain_lrat: (counts, formulas) == (0, 1),
    }))
}
