//! A built program, and its pool of workers.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use twotone_text::Result;

use super::build::{self, Built};
use super::process::{Mode, Worker};
use super::{BuildError, Ending, Interrupt, Limits, Request, Run, Spec, Start};

/// After this many fork servers have failed, starting another is a waste of time.
const MAX_WARM_FAILURES: u32 = 3;

/// A program that is ready to run, from any number of threads at once.
///
/// Dropping it ends every process that it started, and removes every file that it made.
pub struct Program {
    // First, so that the workers end before the files that they run are removed.
    idle: Mutex<Vec<Worker>>,
    built: Built,
    interrupt: Interrupt,
    warm_failures: AtomicU32,
}

impl Program {
    /// Compiles a program or takes it from the cache. `limits` are the problem's own.
    pub fn build(spec: &Spec, limits: Limits, interrupt: &Interrupt) -> Result<Self, BuildError> {
        Ok(Self {
            idle: Mutex::default(),
            built: build::build(spec, limits, interrupt)?,
            interrupt: interrupt.clone(),
            warm_failures: AtomicU32::new(0),
        })
    }

    /// The name of the language, such as "C++", or else "executable" or "command".
    pub fn language(&self) -> &'static str {
        self.built.recipe.language
    }

    /// The limits that are enforced: the problem's, with the extra that judges give the language.
    pub fn limits(&self) -> Limits {
        self.built.limits
    }

    /// Whether [`Start::Warm`] differs from [`Start::Cold`].
    pub fn can_start_warm(&self) -> bool {
        self.built.recipe.fork_server.is_some()
            && self.warm_failures.load(Ordering::Relaxed) < MAX_WARM_FAILURES
    }

    /// Runs the program once. Whatever the program does is an [`Ending`]; an error means that it
    /// could not be run at all, as on a full disk.
    pub fn run(&self, request: &Request<'_>) -> Result<Run> {
        if request.start == Start::Warm && self.can_start_warm() {
            if let Ok(run) = self.run_in(Mode::Warm { arity: request.arguments.len() }, request) {
                return Ok(run);
            }
            self.warm_failures.fetch_add(1, Ordering::Relaxed);
        }
        self.run_in(Mode::Cold, request)
    }

    fn run_in(&self, mode: Mode, request: &Request<'_>) -> Result<Run> {
        let Built { recipe, setup, limits, .. } = &self.built;
        let (server, command) = match (mode, &recipe.fork_server) {
            (Mode::Warm { .. }, Some(server)) => (&server[..], &[][..]),
            _ => (&[][..], &recipe.command[..]),
        };
        let mut worker = match self.take_idle(mode) {
            Some(worker) => worker,
            None => Worker::start(setup, mode, server, &self.interrupt)?,
        };
        let limits = Limits { time: request.time.unwrap_or(limits.time), ..*limits };
        let mut run = worker.run(command, request.arguments, request.input, limits)?;
        if worker.is_reusable() {
            self.idle().push(worker);
        }
        if !run.stderr.is_empty() {
            run.stderr = self.built.in_users_terms(run.stderr);
            let ended_by_itself = matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_));
            if ended_by_itself && recipe.runtime.reports_full_heap(&run.stderr) {
                run.ending = Ending::MemoryLimit;
            }
        }
        Ok(run)
    }

    fn take_idle(&self, mode: Mode) -> Option<Worker> {
        let mut idle = self.idle();
        let at = idle.iter().rposition(|worker| worker.mode() == mode)?;
        Some(idle.remove(at))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
