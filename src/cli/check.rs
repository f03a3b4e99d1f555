//! `pairwright check`.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::batch::{files_under, is_certificate};
use super::console::Console;
use super::flags::PlayFlags;
use super::report::{Exit, Report};
use crate::certificate::same_game;
use crate::check::{Theorem, check, family};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::limits::Limits;
use crate::open::{only, open_all};
use crate::verify::Remarks;

/// Check certificates
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Certificates, folders of *.cert and *.cert.gz files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Reject a certificate unless it is about this game, or about a family that covers it
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    play: PlayFlags,
}

/// Checks one certificate; `-` is standard input.
pub(super) fn check_file(path: &Path, limits: &Limits) -> Result<Theorem> {
    if path == Path::new("-") {
        return check(std::io::stdin().lock(), limits)
            .map_err(|error| error.in_file("standard input"));
    }
    let unreadable =
        |cause: String| Error::input(format!("{} cannot be read: {cause}", path.display()));
    if path.is_dir() {
        return Err(unreadable("it is a folder".into()));
    }
    let file = File::open(path).map_err(|error| unreadable(error.to_string()))?;
    check(file, limits).map_err(|error| error.in_file(path.display()))
}

/// Checks every certificate among or under `paths`, on all threads, and goes on past a failure.
pub(super) fn check_all(
    paths: &[PathBuf],
    limits: &Limits,
) -> Result<Vec<(PathBuf, Result<Theorem>)>> {
    let certificates = |folder: &PathBuf| {
        let files: Vec<_> =
            files_under(folder)?.into_iter().filter(|file| is_certificate(file)).collect();
        let none = || Error::input(format!("the folder {} holds no certificate", folder.display()));
        if files.is_empty() { Err(none()) } else { Ok(files) }
    };
    let mut jobs = Vec::new();
    for path in paths {
        match if path.is_dir() { certificates(path) } else { Ok(vec![path.clone()]) } {
            Ok(files) => jobs.extend(files.into_iter().map(|file| (file, Ok(())))),
            Err(error) => jobs.push((path.clone(), Err(error))),
        }
    }
    let (total, started) = (jobs.len(), std::sync::atomic::AtomicUsize::new(1));
    let run = |(file, found): (PathBuf, Result<()>)| {
        let number = started.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        limits.report_progress(format!("checking {} ({number} of {total})", file.display()));
        let outcome = found.and_then(|()| check_file(&file, limits));
        (file, outcome)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(limits.threads().min(total)).build();
    let pool =
        pool.map_err(|error| Error::unknown(format!("no thread could be started: {error}")))?;
    Ok(pool.install(|| jobs.into_par_iter().with_max_len(1).map(run).collect()))
}

/// Rejects a theorem that says nothing about `game`.
pub(super) fn about(theorem: Theorem, game: &Game) -> Result<Theorem> {
    if same_game(theorem.game(), game) || family::covers(&theorem, game) {
        return Ok(theorem);
    }
    let other = if theorem.game().describe() == game.describe() {
        "another board of the same size, "
    } else {
        ""
    };
    Err(Error::rejected(format!(
        "the certificate is sound, but is not about {other}{game:?}. It proves: {theorem}"
    )))
}

pub(super) fn run(Arguments { paths, game, play }: Arguments, console: &Console) -> Result<Exit> {
    let (setup, mut remarks) = (play.setup()?, Remarks::default());
    if game.is_none() {
        setup.allow_only(&[], "check without --game")?;
    }
    let (wanted, checked) =
        console.work(&console.limits(), &mut remarks, move |remarks, limits| {
            let open = |name: String| {
                only(&name, open_all(&name, &setup, play.board.format, &mut remarks.notes, limits)?)
            };
            Ok((game.map(open).transpose()?, check_all(&paths, limits)?))
        })?;
    remarks.notes.iter().for_each(|note| console.note(note));
    let total = checked.len();
    let (mut exit, mut passed) = (Exit::Proved, 0);
    for (path, outcome) in checked {
        let game = outcome.as_ref().ok().map(|theorem| theorem.game().to_string());
        let outcome = outcome.and_then(|theorem| wanted.iter().try_fold(theorem, about));
        let file = Some(path.display().to_string());
        let code = console.print(&Report { file, ..Report::new(game.as_deref(), outcome) });
        passed += usize::from(code == Exit::Proved);
        exit = exit.worst(code);
    }
    if total > 1 && !console.flags.json {
        console.say(&format!("{passed} passed, {} failed", total - passed))?;
    }
    Ok(exit)
}
