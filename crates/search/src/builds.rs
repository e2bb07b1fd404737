//! Builds a problem's helpers ahead of need. Otherwise each is built when it is first called.

use std::thread;

use twotone_problem::Helper;

use crate::{Session, in_parallel};

impl Session<'_> {
    /// Builds the helpers that a search needs, side by side. `on_build` is told each one's name.
    pub fn build_helpers(&self, jobs: usize, on_build: &(dyn Fn(String) + Sync)) {
        let programs =
            Vec::from_iter(self.helpers.judges().chain(self.helpers.generator_programs()));
        build_all(&programs, jobs, on_build);
    }

    /// Does `work` while the helpers are built behind it, in the order in which a search needs them.
    /// No build is waited for that the work has not needed.
    pub fn while_building<T>(&self, jobs: usize, work: impl FnOnce() -> T) -> T {
        let cancel = self.interrupt.child();
        let judges = self.helpers.judges().map(|it| (it, &cancel));
        let mut generators =
            self.helpers.generator_programs().map(|it| (it, &self.generator_builds));
        // Most wrong programs fail on a stored test, or on the first generator's inputs.
        let first_generator = generators.next();
        let for_failure = self.cross_check_programs().into_iter().map(|it| (it, &cancel));
        let queue =
            Vec::from_iter(judges.chain(first_generator).chain(for_failure).chain(generators));
        let build = |index: usize| queue[index].0.build_unless(queue[index].1);
        thread::scope(|scope| {
            scope.spawn(|| in_parallel(queue.len(), jobs, build, |()| false));
            let outcome = work();
            cancel.raise();
            self.stop_building_generators();
            outcome
        })
    }

    /// Leaves the cores to what a failure needs.
    pub(crate) fn stop_building_generators(&self) {
        self.generator_builds.raise();
    }

    pub(crate) fn build_generator(&self, index: usize) {
        self.problem.generators[index].helper().into_iter().for_each(build);
    }
}

pub(crate) fn build_all(helpers: &[&Helper], jobs: usize, on_build: &(dyn Fn(String) + Sync)) {
    let build = |index: usize| {
        on_build(helpers[index].path().file_name().unwrap_or_default().display().to_string());
        build(helpers[index]);
    };
    in_parallel(helpers.len(), jobs, build, |()| false);
}

/// The helper keeps an error, which comes up again at its first call.
pub(crate) fn build(helper: &Helper) {
    let _ = helper.build();
}
