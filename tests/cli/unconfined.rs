//! A system that cannot confine, which these tests make by taking Landlock from one thread.

use std::env::consts::ARCH;
use std::thread;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::confinement::confining;
use crate::packages::prints;
use crate::support::{Workspace, has_note};

/// To what `body` starts, the kernel seems to have no Landlock.
fn without_landlock(body: impl FnOnce() + Send) {
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, ARCH.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&filter).unwrap();
            body();
        });
    });
}

/// A wrong program that leaves the file `ran` if it can.
fn write_marking_program(dir: &Workspace) {
    let mark = format!("try: open({:?}, 'w')\nexcept OSError: pass", dir.path("ran"));
    dir.write("marks.py", format!("{mark}\n{}", prints("0")));
}

#[test]
fn other_peoples_programs_run_only_with_consent() {
    let Some(dir) = confining() else { return };
    write_marking_program(&dir);
    without_landlock(|| {
        for command in [
            "grade balance marks.py --cases 3",
            "gen balance --out data --kill marks.py",
            "export balance --out package --count 1 --kill marks.py",
        ] {
            for variable in ["", "TWOTONE_UNCONFINED=0"] {
                dir.sh(&format!("{variable} twotone {command}")).refuses("--unconfined");
            }
            assert!(["ran", "data", "package"].iter().all(|it| !dir.path(it).exists()));

            for consenting in [
                format!("twotone {command} --unconfined"),
                format!("TWOTONE_UNCONFINED=1 twotone {command}"),
            ] {
                assert!(has_note(&dir.sh(&format!("{consenting} --json")).json(), "not-confined"));
                dir.sh("rm ran && rm -rf data package").exits(0);
            }
        }
        dir.twotone("export p --out package").refuses("--unconfined");
        dir.twotone("gen balance --out data").exits(0);
    });
}

#[test]
fn consent_does_not_lift_a_confinement_that_is_possible() {
    let Some(dir) = confining() else { return };
    write_marking_program(&dir);
    let report = dir.twotone("grade p marks.py --cases 3 --unconfined --json").exits(1).json();
    assert!(!has_note(&report, "not-confined") && !dir.path("ran").exists());
}

#[test]
fn adding_a_collection_says_what_it_is_to_trust_one() {
    let Some(dir) = confining() else { return };
    crate::packages::write_sums(&dir, "set/boj/1");
    dir.twotone("collection add set --name a").exits(0).notes("They are confined");
    without_landlock(|| {
        dir.twotone("collection add set --name b").exits(0).notes("only if you trust everyone");
    });
}
