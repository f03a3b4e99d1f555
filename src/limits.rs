//! The time, memory and threads that a piece of work may use, and the signal that stops it.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// What tables may grow to when the user sets no memory limit.
const DEFAULT_MEMORY: u64 = 4 << 30;
/// How often the size of the process is read, and a waiting thread wakes.
const POLL: Duration = Duration::from_millis(5);

/// Bounds on a piece of work. Reaching one ends it in [`ErrorKind::Unknown`](crate::ErrorKind).
///
/// The default has no limit on time or memory, and uses every core.
#[derive(Clone, Debug)]
pub struct Limits {
    deadline: Option<Instant>,
    memory: Option<u64>,
    threads: usize,
    /// Any one of these stops the work.
    stops: Vec<Arc<AtomicBool>>,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    start: Instant,
    /// When `resident` is next due to be read, in milliseconds from the start.
    next_reading: AtomicU64,
    resident: AtomicU64,
    progress: Mutex<String>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            deadline: None,
            memory: None,
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            stops: Vec::new(),
            shared: Arc::new(Shared {
                start: Instant::now(),
                next_reading: AtomicU64::new(0),
                resident: AtomicU64::new(0),
                progress: Mutex::default(),
            }),
        }
    }
}

impl Limits {
    /// Stops the work this long from now, or at an earlier deadline that was already set.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Stops the work if the whole process would hold more than this many bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Uses this many threads. With one, the same input and seed give the same certificate.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = threads.get();
        self
    }

    /// Stops the work once `flag` is set, as by a signal handler or another thread.
    #[must_use]
    pub fn with_stop(mut self, flag: Arc<AtomicBool>) -> Self {
        self.stops.push(flag);
        self
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Fails once a limit is reached. It costs about as much as reading the clock.
    pub(crate) fn check(&self) -> Result<()> {
        if self.stops.iter().any(|stop| stop.load(Relaxed)) {
            return Err(Error::unknown("interrupted before an answer was proved"));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::unknown("the time limit came before an answer was proved"));
        }
        self.reserve(0)
    }

    /// [`Self::check`] for a tight loop: it looks only at every 1024th value of the loop's counter.
    #[inline]
    pub(crate) fn check_every(&self, counter: usize) -> Result<()> {
        if counter.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    /// Fails if `bytes` more would pass the memory limit.
    pub(crate) fn reserve(&self, bytes: u64) -> Result<()> {
        match self.memory {
            Some(limit) if self.resident().saturating_add(bytes) > limit => {
                Err(Error::unknown("the memory limit came before an answer was proved"))
            }
            _ => Ok(()),
        }
    }

    /// How many more bytes a table may plan to use.
    pub(crate) fn spare_memory(&self) -> u64 {
        self.memory.map_or(DEFAULT_MEMORY, |limit| limit.saturating_sub(self.resident()))
    }

    fn resident(&self) -> u64 {
        let shared = &self.shared;
        let now = shared.start.elapsed().as_millis() as u64;
        if now >= shared.next_reading.load(Relaxed) {
            shared.next_reading.store(now + POLL.as_millis() as u64, Relaxed);
            let bytes = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
            shared.resident.store(bytes as u64, Relaxed);
        }
        shared.resident.load(Relaxed)
    }

    /// Says what the work is doing now. The command line shows the latest message.
    pub(crate) fn report_progress(&self, message: String) {
        if let Ok(mut latest) = self.shared.progress.lock() {
            *latest = message;
        }
    }

    pub(crate) fn progress(&self) -> String {
        self.shared.progress.lock().map(|latest| latest.clone()).unwrap_or_default()
    }

    /// Runs work that may not notice the limits on a thread of its own, calling `waiting` now and
    /// then. If the work is still running `grace` after a limit, it is left behind.
    pub(crate) fn supervise<T: Send + 'static>(
        &self,
        grace: Duration,
        work: impl FnOnce() -> Result<T> + Send + 'static,
        mut waiting: impl FnMut(),
    ) -> Result<T> {
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new()
            .stack_size(64 << 20)
            .spawn(move || sender.send(work()).is_ok())
            .map_err(|error| Error::unknown(format!("no thread could be started: {error}")))?;
        let mut stopped = None;
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(result) => return result,
                Err(mpsc::RecvTimeoutError::Timeout) => waiting(),
                Err(_) => return Err(Error::fault("a thread failed; please report this")),
            }
            if let Err(limit) = self.check()
                && stopped.get_or_insert_with(Instant::now).elapsed() >= grace
            {
                return Err(limit);
            }
        }
    }
}
