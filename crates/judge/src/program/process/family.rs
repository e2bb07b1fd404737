//! Finds the processes that descend from a launcher.

use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::program::os::{self, Process};

/// How long to wait for killed processes to vanish. One that is stuck in the kernel never does.
const KILL_PATIENCE: Duration = Duration::from_secs(3);

/// The descendants of a process that leads its own session.
pub(super) struct Family {
    founder: Pid,
    /// Most processes are somebody else's, and need to be inspected only once.
    strangers: HashSet<Pid>,
}

impl Family {
    pub(super) fn of(founder: Pid) -> Self {
        Self { founder, strangers: HashSet::new() }
    }

    /// The members as of now, without the founder.
    pub(super) fn members(&mut self) -> Vec<Process> {
        let unknown = os::all_processes()
            .into_iter()
            .filter(|pid| *pid != self.founder && !self.strangers.contains(pid));
        let (mut members, mut others): (Vec<_>, Vec<_>) =
            unknown.filter_map(os::inspect).partition(|it| it.session == Some(self.founder));

        // Those that have left the session are still somebody's children.
        let mut parents: Vec<_> = members.iter().map(|it| it.pid).chain([self.founder]).collect();
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |it| it.parent == Some(parent)) {
                parents.push(child.pid);
                members.push(child);
            }
        }
        self.strangers.extend(others.iter().map(|it| it.pid));
        members
    }
}

/// Kills the descendants of `founder`, until none can be found and `has_children` denies that
/// there are any.
pub(super) fn kill(founder: Pid, has_children: impl Fn() -> bool) {
    let began = Instant::now();
    loop {
        let members = Family::of(founder).members();
        for member in &members {
            // It may have ended by itself meanwhile.
            let _ = kill_process(member.pid, Signal::KILL);
        }
        if (!has_children() && members.is_empty()) || began.elapsed() > KILL_PATIENCE {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
}
