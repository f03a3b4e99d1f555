//! `pairwright export`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use num_traits::ToPrimitive;

use super::batch::is_certificate;
use super::console::Console;
use super::flags::BoardFlags;
use super::output;
use super::report::Exit;
use crate::certificate::FORMAT;
use crate::check::Theorem;
use crate::check::pairing::case::{Among, Case, Question};
use crate::check::pairing::refutation::Refutation;
use crate::error::{Error, Result};
use crate::game::{Game, notation};
use crate::limits::Limits;
use crate::open::{only, open_all};
use crate::report::checked::Checked;
use crate::report::{formula, handles, latex, pairs};
use crate::verify::Remarks;

/// Write a certificate's pairs or refutation, or a game's covering model, for papers and tools
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A certificate (- for standard input), which is checked first; or a game
    #[arg(value_name = "CERT|GAME")]
    subject: String,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For a game: allow at most N pairs
    #[arg(long, value_name = "N")]
    max_pairs: Option<u64>,
    /// For a game: use only these pairs
    #[arg(long, value_name = "WHICH", value_parser = ["all", "edges", "dominoes"])]
    pairs: Option<String>,
    /// For a pairing of Q(n,n-c) for all n: the cube whose pairs to write [default: the least]
    #[arg(short, value_name = "N")]
    n: Option<u32>,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// One pair a line, as `verify` reads them
    Pairs,
    /// Each pair, with the winning sets that it handles
    Handles,
    /// For a paper: a TikZ picture of a flat board or a tree, and otherwise a table
    Latex,
    /// The picture that `show` draws, in TikZ
    Tikz,
    /// The formula that says that a pairing wins, in DIMACS
    Cnf,
    /// A refutation of that formula
    Lrat,
    /// The integer program for the fewest pairs, in CPLEX's LP format
    Lp,
}

/// What is asked about a game: is there a pairing of this kind?
struct Asked {
    game: Game,
    among: Among,
    group: Vec<crate::game::Permutation>,
    max_pairs: Option<u64>,
}

impl Checked {
    /// The last step that is one plain LRAT proof, with its number.
    fn lrat_step(&self) -> Option<(usize, &Theorem, &Refutation)> {
        let refutations = (1..)
            .zip(self.theorem.steps())
            .filter_map(|(n, step)| Some((n, step, step.evidence::<Refutation>()?)));
        refutations.filter(|(.., refutation)| refutation.is_plain_lrat).last()
    }

    /// The question that the certificate refutes, or else whether its game has a pairing.
    fn asked(&self) -> Asked {
        let step = self.lrat_step().map_or(&self.theorem, |(_, step, _)| step);
        let game = step.game().clone();
        if let Some(Refutation { question, max_pairs, .. }) = step.evidence() {
            return Asked {
                game,
                among: question.among.clone(),
                group: question.group.clone(),
                max_pairs: *max_pairs,
            };
        }
        let max_pairs =
            step.answer().count("lower_bound").and_then(|bound| bound.to_u64()?.checked_sub(1));
        Asked { game, among: Among::All, group: Vec::new(), max_pairs }
    }
}

#[cfg(feature = "solvers")]
fn compute(asked: Asked, target: Target, seed: u64, limits: &Limits) -> Result<Checked> {
    use crate::pairing::{SearchOptions, refute_by_sat, search};
    let Asked { game, among, group, max_pairs } = asked;
    let options = SearchOptions { among, group, max_pairs, seed, ..SearchOptions::default() };
    let certified = match target {
        Target::Lrat => crate::check::certify(&refute_by_sat(&game, &options, limits)?, limits)?,
        _ => search(&game, &options, limits)?,
    };
    Ok(certified.into())
}

#[cfg(not(feature = "solvers"))]
fn compute(_: Asked, _: Target, _: u64, _: &Limits) -> Result<Checked> {
    Err(Error::input("this needs a search, and this build of pairwright has no solvers"))
}

impl Arguments {
    /// The bytes of the subject, if it is a certificate rather than a game.
    fn certificate(&self) -> Result<Option<Vec<u8>>> {
        let path = Path::new(&self.subject);
        let unreadable = |error| Error::input(format!("{} cannot be read: {error}", self.subject));
        let mut bytes = Vec::new();
        if self.subject == "-" {
            io::stdin().read_to_end(&mut bytes).map_err(unreadable)?;
        } else if !notation::is_notation(&self.subject) && (is_certificate(path) || path.is_file())
        {
            bytes = std::fs::read(path).map_err(unreadable)?;
        }
        let mut start = Vec::new();
        _ = flate2::read::GzDecoder::new(&bytes[..]).take(64).read_to_end(&mut start);
        let opens_as_one = [&start, &bytes]
            .iter()
            .any(|text| text.starts_with(format!("{{\"format\":\"{FORMAT}").as_bytes()));
        Ok((self.subject == "-" || is_certificate(path) || opens_as_one).then_some(bytes))
    }

    fn export(&self, seed: u64, remarks: &mut Remarks, limits: &Limits) -> Result<()> {
        let setup = self.board.setup()?;
        let (asked, mut checked) = if let Some(bytes) = self.certificate()? {
            setup.allow_only(&[], "a certificate")?;
            if self.max_pairs.is_some() || self.pairs.is_some() {
                return Err(Error::input(
                    "--max-pairs and --pairs apply to a game, not a certificate",
                ));
            }
            let checked =
                Checked::new(bytes, limits).map_err(|error| error.in_file(&self.subject))?;
            (checked.asked(), Some(checked))
        } else {
            let game = only(
                &self.subject,
                open_all(&self.subject, &setup, self.board.format, &mut remarks.notes, limits)?,
            )?;
            let among = self.pairs.as_deref().and_then(Among::named).unwrap_or_default();
            (Asked { game, among, group: Vec::new(), max_pairs: self.max_pairs }, None)
        };
        let write = |fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
            output::write_with(self.output.as_deref(), fill)
        };
        if !matches!(self.to, Target::Cnf | Target::Lrat | Target::Lp) {
            let checked = checked.map_or_else(|| compute(asked, self.to, seed, limits), Ok)?;
            let Checked { theorem, .. } = checked.member(self.n, limits)?.unwrap_or(checked);
            return write(&|out| match self.to {
                Target::Handles => handles::write(out, &theorem, limits),
                Target::Latex => out.write_all(latex::latex(&theorem, limits)?.as_bytes()),
                Target::Tikz => out.write_all(latex::tikz(&theorem, limits)?.as_bytes()),
                _ => pairs::write(out, &theorem, limits),
            });
        }
        if self.n.is_some() {
            return Err(Error::input("-n does not apply to a formula; name the cube as the game"));
        }
        let game = asked.game.clone();
        let position = game.position()?;
        let question = Question::new(position, asked.among.clone(), asked.group.clone(), limits)?;
        let case = Case::root(&question, asked.max_pairs);
        match self.to {
            Target::Cnf => write(&|out| formula::write_cnf(out, position.board(), &case, limits)),
            Target::Lp => write(&|out| formula::write_lp(out, position.board(), &case, limits)),
            _ => {
                checked.take_if(|checked| checked.lrat_step().is_none());
                let checked = checked.map_or_else(|| compute(asked, self.to, seed, limits), Ok)?;
                let (step, ..) = checked
                    .lrat_step()
                    .ok_or_else(|| Error::fault("the SAT solver gave no LRAT proof"))?;
                write(&|out| formula::write_lrat(out, &checked.bytes, step, &case, limits))
            }
        }
    }
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Exit> {
    output::prepare(arguments.output.as_deref(), &[Path::new(&arguments.subject)])?;
    let (seed, mut remarks) = (console.flags.seed, Remarks::default());
    let result = console.work(&console.limits(), &mut remarks, move |remarks, limits| {
        arguments.export(seed, remarks, limits)
    });
    remarks.notes.iter().for_each(|note| console.note(note));
    result.map(|()| Exit::Proved)
}
