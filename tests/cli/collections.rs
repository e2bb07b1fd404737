//! Collections: adding, finding, updating and removing.

use crate::packages::write_sums;
use crate::support::{Workspace, can_run, eventually, names_in};

const COMMIT: &str =
    "git -C src add . && git -C src -c user.name=a -c user.email=a@example.com commit -qm a";

fn repository() -> Workspace {
    let dir = Workspace::new();
    write_sums(&dir, "src/testcase/boj/90001");
    dir.sh(&format!("git init -q src && {COMMIT}")).exits(0);
    dir
}

#[test]
fn a_clone_is_found_by_every_name_and_by_its_title() {
    let dir = repository();
    dir.twotone("test boj/90001 sevens.py").refuses("twotone collection add");
    dir.twotone(r#"collection add "file://$PWD/src" --name mine"#).exits(0).says("mine 1");
    dir.sh("rm -rf src").exits(0);
    for name in
        ["boj/90001", "boj-90001", "90001", "mine/boj/90001"].into_iter().filter(|_| can_run("py"))
    {
        assert_eq!(dir.test(&format!("{name} sevens.py"))["verdict"], "wrong-answer");
    }
    dir.twotone("problems --find 구하기").exits(0).says("boj/90001");
    dir.twotone("gen boj/../../90001").exits(2);
    dir.twotone("collection remove mine").exits(0);
    assert_eq!(names_in(dir.path("../data/collections")), [".lock"]);
}

#[test]
fn an_update_that_fails_or_is_interrupted_leaves_the_old_state() {
    let dir = repository();
    dir.twotone(r#"collection add "file://$PWD/src""#).exits(0);
    write_sums(&dir, "src/testcase/koi/90001");
    dir.sh(&format!("{COMMIT} && mv src gone")).exits(0);
    dir.twotone("collection update").refuses("cannot clone");

    dir.script("bin/git", "touch begun; exec sleep 60");
    let mut update =
        dir.shell(r#"PATH="$PWD/bin:$PATH" exec twotone collection update"#).spawn().unwrap();
    eventually(|| dir.path("begun").exists());
    dir.sh(&format!("kill -TERM {}", update.id())).exits(0);
    assert!(!update.wait().unwrap().success());
    dir.twotone("problems 90001").exits(0).says("합 구하기");

    dir.sh("mv gone src && twotone collection update").exits(0).says("src 2");
    assert_eq!(names_in(dir.path("../data/collections")).len(), 3);
    dir.twotone("gen 90001").refuses("2 problems are called");
}

#[test]
fn a_folder_is_used_where_it_is_and_never_deleted() {
    let dir = repository();
    write_sums(&dir, "outside/1");
    dir.sh("ln -s ../../../outside/1 src/testcase/boj/90002").exits(0);
    dir.twotone("collection add src").exits(0).says("src 1");
    dir.twotone("collection add src").refuses("already");
    dir.twotone("collection add src --name ../up").refuses("cannot name a collection");
    dir.twotone("collection remove src").exits(0);
    assert!(dir.path("src/testcase/boj/90001/correct_a.py").exists());
}

#[test]
fn a_link_a_title_or_a_shared_number_leads_to_the_problems_name() {
    let dir = Workspace::new();
    write_sums(&dir, "c/boj/1097");
    dir.twotone("collection add c").exits(0);
    for typed in ["https://judge.example/problem/1097", "boj1097", "'합 구하기'"] {
        dir.twotone(&format!("gen {typed}")).refuses("did you mean `boj/1097`?");
    }
    dir.twotone("gen 1097").exits(0).notes("built-in problem `flip`. Name `boj/1097`");
    dir.twotone("problems --find 구하기 합").exits(0).says("boj/1097");
}

#[test]
fn a_problem_in_use_outlasts_an_update_and_a_removal() {
    if can_run("py") {
        let dir = repository();
        dir.twotone(r#"collection add "file://$PWD/src""#).exits(0);
        let wait = r#"cd "$HERE"; touch begun; until [ -e changed ]; do sleep 0.1; done; echo 3"#;
        let test = r#"HERE=$PWD exec twotone test 90001 mine --time-limit 99 --why off >said"#;
        let mut test = dir.script("mine", wait).shell(test).spawn().unwrap();
        eventually(|| dir.path("begun").exists());
        let change = "twotone collection update && twotone collection remove src && touch changed";
        assert!(dir.shell(change).output().unwrap().status.success());
        assert_eq!(test.wait().unwrap().code(), Some(1));
        assert!(dir.read("said").starts_with("wrong answer"));

        dir.twotone("collection add src --name other").exits(0);
        assert_eq!(names_in(dir.path("../data/collections")), [".lock", "other.json"]);
    }
}

#[test]
fn a_repositorys_own_test_fixtures_are_no_problems() {
    let dir = repository();
    write_sums(&dir, "src/tests/e2e/testcase/boj/90001");
    dir.twotone("collection add src").exits(0).says("src 1");
    dir.twotone("problems 90001").exits(0).says("합 구하기");
}
