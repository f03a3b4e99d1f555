//! Writes results: a file is replaced whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::error::{Error, Result};

/// Held during a write, and true once the process is about to exit.
static ENDED: Mutex<bool> = Mutex::new(false);

/// Waits for a write that is under way and allows no more, so that no temporary file is left.
pub(super) fn end_writes() {
    *ENDED.lock().unwrap_or_else(PoisonError::into_inner) = true;
}

pub(super) fn is_stdout(path: Option<&Path>) -> bool {
    path.is_some_and(|path| path == Path::new("-"))
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    let reason = error.to_string();
    // The temporary file's name, which the error may carry, means nothing to the user.
    let reason = reason.split(" at path ").next().unwrap_or_default();
    Error::input(format!("{} cannot be written: {reason}", path.display()))
}

/// A temporary file beside the file that `path` leads to, and that file. `None` for a device or a
/// pipe, which must be written in place.
fn stage(path: &Path) -> io::Result<Option<(tempfile::NamedTempFile, PathBuf)>> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(file) if file.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(file) if !file.is_file() => return Ok(None),
        _ => {}
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let create = |path: &Path| fs::File::create_new(path);
    let staged = tempfile::Builder::new().prefix(".pairwright-").make_in(folder, create)?;
    existing.iter().try_for_each(|file| staged.as_file().set_permissions(file.permissions()))?;
    Ok(Some((staged, target)))
}

/// Fails now, before long work, if `path` could not be written or is one of the command's `inputs`.
pub(super) fn prepare(path: Option<&Path>, inputs: &[&Path]) -> Result<()> {
    let Some(path) = path.filter(|_| !is_stdout(path)) else {
        return Ok(());
    };
    let target = fs::canonicalize(path).ok().filter(|target| target.is_file());
    if target.is_some() && inputs.iter().any(|input| fs::canonicalize(input).ok() == target) {
        return Err(Error::input(format!(
            "{} is an input, and would be overwritten",
            path.display()
        )));
    }
    stage(path).map(drop).map_err(|error| unwritable(path, &error))
}

pub(super) fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| out.write_all(bytes))
}

/// Writes to `path`, gzipped if it ends in `.gz`, or to standard output for `-` or no path.
/// If `fill` fails with an [`Error`] inside an `io::Error`, that is the error returned.
pub(super) fn write_with(
    path: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let file = path.filter(|_| !is_stdout(path));
    let pour = |out: &mut dyn Write| {
        if file.is_some_and(|file| file.extension().is_some_and(|suffix| suffix == "gz")) {
            let mut out = BufWriter::new(GzEncoder::new(out, Compression::default()));
            fill(&mut out)?;
            out.into_inner()?.finish().map(drop)
        } else {
            let mut out = BufWriter::new(out);
            fill(&mut out)?;
            out.flush()
        }
    };
    let result = match file {
        None => pour(&mut io::stdout().lock()),
        Some(path) => replace(path, pour),
    };
    match result.map_err(io::Error::downcast::<Error>) {
        Ok(()) => Ok(()),
        Err(Ok(own)) => Err(own),
        // A reader that has seen enough, such as `head`, is no failure unless it was sent a file.
        Err(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe && path.is_none() => Ok(()),
        Err(Err(error)) => Err(unwritable(file.unwrap_or(Path::new("standard output")), &error)),
    }
}

fn replace(path: &Path, pour: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let ended = ENDED.lock().unwrap_or_else(PoisonError::into_inner);
    if *ended {
        return Err(io::ErrorKind::Interrupted.into());
    }
    let Some((mut staged, target)) = stage(path)? else {
        return pour(&mut fs::OpenOptions::new().write(true).open(path)?);
    };
    pour(staged.as_file_mut())?;
    staged.as_file().sync_all()?;
    staged.persist(target).map(drop).map_err(|error| error.error)
}
