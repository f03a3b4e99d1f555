//! Works through many certificates on all threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::limits::Limits;

/// As much as [`Limits::supervise`] gives to a single piece of work.
const STACK: usize = 64 << 20;

/// The result of `work` on each job, in order. No failure stops the others, not even a panic.
pub(crate) fn each<J: Sync, T: Send>(
    jobs: &[J],
    file: impl Fn(&J) -> &Path + Sync,
    limits: &Limits,
    work: impl Fn(&J) -> Result<T> + Sync,
) -> Result<Vec<Result<T>>> {
    let (total, started) = (jobs.len(), AtomicUsize::new(1));
    let run = |job: &J| {
        let (number, file) = (started.fetch_add(1, Ordering::Relaxed), file(job).display());
        limits.report_progress(format!("checking {file} ({number} of {total})"));
        let fault = |_| Err(Error::fault("pairwright failed; please report this").in_file(&file));
        catch_unwind(AssertUnwindSafe(|| work(job))).unwrap_or_else(fault)
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(limits.threads().min(total).max(1))
        .stack_size(STACK)
        .build()
        .map_err(|error| Error::unknown(format!("no thread could be started: {error}")))?;
    Ok(pool.install(|| jobs.par_iter().with_max_len(1).map(run).collect()))
}
