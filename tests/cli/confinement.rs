//! What a stranger's program cannot do. Every target is a file or a listener of the test's own.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};

use crate::packages::{prints, write_sums};
use crate::support::{Workspace, can_run};

pub(crate) fn confining() -> Option<Workspace> {
    let can = twotone_exec::os::can_confine();
    assert!(
        can || std::env::var_os("CI").is_none() || !cfg!(target_os = "linux"),
        "Landlock is missing"
    );
    (can && can_run("py")).then(Workspace::new).inspect(|dir| write_sums(dir, "p"))
}

/// Prints the sum only if `attempt` is refused.
fn tries(attempt: &str) -> String {
    format!(
        "import fcntl, os, resource, socket\ntry:\n    {attempt}\n    print('it worked')\nexcept (OSError, KeyError): pass\n{}",
        prints("sum(a)")
    )
}

#[test]
fn a_confined_program_reaches_nothing_of_the_users() {
    let Some(dir) = confining() else { return };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (notes, port) = (dir.path("notes.txt"), listener.local_addr().unwrap().port());
    for attempt in [
        format!("open({notes:?}).read()"),
        format!("open({notes:?}, 'w')"),
        format!("os.truncate({notes:?}, 0)"),
        format!("os.remove({notes:?})"),
        format!("os.listdir({:?})", dir.path("")),
        format!("socket.create_connection(('127.0.0.1', {port}))"),
        "os.environ['TOKEN']".into(),
    ] {
        dir.write("notes.txt", "mine").write("mine.py", tries(&attempt));
        dir.sh("TOKEN=x twotone test p mine.py --cases 3 --confine").exits(0);
        assert_eq!(dir.read("notes.txt"), "mine");
        dir.sh("TOKEN=x twotone test p mine.py --cases 1 --why off").exits(1).says("it worked");
    }
}

/// The attempt must fail when it is confined, and work when it is not. In it, `PID` is twotone's.
#[track_caller]
fn assert_only_confinement_refuses(dir: &Workspace, attempt: &str) {
    dir.write("attempt", tries(attempt));
    let test = "sed s/PID/$$/ attempt > mine.py; TOKEN=x exec twotone test p mine.py --why off";
    let confined = dir.sh(&format!("{test} --cases 3 --confine"));
    assert_eq!(confined.code, Some(0), "{attempt}: {confined:?}");
    let free = dir.sh(&format!("{test} --cases 1"));
    assert!(free.out.contains("it worked"), "{attempt}: {free:?}");
}

#[test]
fn a_confined_program_changes_nothing_about_a_file() {
    let Some(dir) = confining() else { return };
    let notes = dir.write("notes.txt", "mine").path("notes.txt");
    for attempt in [
        format!("os.chmod({notes:?}, 0o666)"),
        format!("os.chown({notes:?}, os.getuid(), os.getgid())"),
        format!("os.utime({notes:?}, (0, 0))"),
        format!("os.open({notes:?}, os.O_RDONLY | os.O_TRUNC)"),
        // Its own source is one that it can open.
        "os.fchmod(os.open(__file__, os.O_RDONLY), 0o666)".into(),
    ] {
        assert_only_confinement_refuses(&dir, &attempt);
    }
}

#[test]
fn a_confined_program_opens_no_socket() {
    let Some(dir) = confining() else { return };
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let (stream, datagrams) = (dir.path("stream"), dir.path("datagrams"));
    let _listeners =
        (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagrams).unwrap());
    for attempt in [
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!("socket.socket(socket.AF_UNIX).connect({stream:?})"),
        format!(
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', socket.MSG_DONTWAIT, {datagrams:?})"
        ),
    ] {
        assert_only_confinement_refuses(&dir, &attempt);
    }
    // Not every kernel has MPTCP, and one that lacks it gives another error.
    let mptcp = format!("socket.socket(proto=262).connect(('127.0.0.1', {tcp_port}))");
    dir.write("mine.py", tries(&mptcp).replace("(OSError, KeyError)", "PermissionError"));
    dir.twotone("test p mine.py --cases 3 --confine").exits(0);

    dir.write("mine.py", format!("import socket; socket.socketpair()\n{}", prints("sum(a)")));
    dir.twotone("test p mine.py --cases 3 --confine").exits(0);
}

#[test]
fn a_confined_program_does_not_reach_into_twotone_even_as_root() {
    let Some(dir) = confining() else { return };
    for attempt in [
        "open('/proc/PID/environ', 'rb').read().index(b'TOKEN=x')",
        "resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
    ] {
        assert_only_confinement_refuses(&dir, attempt);
    }
}

#[test]
fn a_build_that_could_read_more_does_not_serve_a_confined_one() {
    let Some(dir) = confining().filter(|_| can_run("c")) else { return };
    dir.write("private/key.h", "int main(void) { return 0; }")
        .write("a/mine.c", "#include \"../private/key.h\"");
    assert_eq!(dir.test("p a/mine.c")["verdict"], "wrong-answer");
    assert_eq!(dir.test("p a/mine.c --confine")["verdict"], "compile-error");
    assert_eq!(verdicts(&dir, "twotone grade p a/mine.c"), ["compile-error"]);
}

fn verdicts(dir: &Workspace, grade: &str) -> Vec<String> {
    let report = dir.sh(&format!("{grade} --cases 3 --json")).json();
    let rows = report["programs"].as_array().unwrap_or_else(|| panic!("{report}"));
    rows.iter().map(|row| row["verdict"].as_str().unwrap_or("none").into()).collect()
}

/// A problem of the teacher's own in `folder`.
fn write_course(dir: &Workspace, folder: &str) {
    for (name, text) in [
        ("problem.toml", "reference = 'ref.py'"),
        ("input.format", "a b\nwhere\n1 <= a, b <= 9\n"),
        ("ref.py", "import method\nprint(method.total(input()))"),
        ("method.py", "def total(line): return sum(map(int, line.split()))"),
        ("samples/1.in", "2 3\n"),
        ("samples/1.ans", "5\n"),
    ] {
        dir.write(&format!("{folder}/{name}"), text);
    }
}

const RIGHT: &str = "print(sum(map(int, input().split())))";

/// Right if it can read none of `secrets`.
fn reads_none_of(dir: &Workspace, secrets: &[&str]) -> String {
    let paths = Vec::from_iter(secrets.iter().map(|it| dir.path(it)));
    assert!(paths.iter().all(|it| it.is_file()));
    format!(
        "for path in {paths:?}:\n try: open(path); exit(path)\n except PermissionError: pass\n{RIGHT}"
    )
}

#[test]
fn the_problem_and_the_class_stay_hidden_within_a_folder_that_toolchains_may_read() {
    let Some(dir) = confining() else { return };
    write_course(&dir, "opt/course/q");
    dir.write("opt/course/class/amy/main.py", RIGHT)
        .write("opt/course/class/amy/draft.txt", "")
        .write("opt/course/q/editorial.txt", "")
        .write("opt/course/last-term/main.py", "")
        .write("opt/cache/build", "")
        .write("opt/lib/header.h", "");
    symlink(dir.path("opt/course/q"), dir.path("opt/shortcut")).unwrap();
    let secrets = [
        "opt/course/q/ref.py",
        "opt/course/q/editorial.txt",
        "opt/course/q/samples/1.ans",
        "opt/shortcut/ref.py",
        "opt/course/class/amy/main.py",
        "opt/course/class/amy/draft.txt",
        "opt/course/last-term/main.py",
        "opt/cache/build",
    ];
    let needs_the_rest = format!("open({:?})\n", dir.path("opt/lib/header.h"));
    dir.write("opt/course/class/bo/main.py", needs_the_rest + &reads_none_of(&dir, &secrets));
    for named in
        ["opt", "opt/lib:$PWD/opt/course/q:$PWD/opt/course/q/samples:$PWD/opt/course/class"]
    {
        let variables = format!("TWOTONE_CACHE=opt/cache CPLUS_INCLUDE_PATH=\"$PWD/{named}\"");
        let grade = format!("{variables} twotone grade opt/course/q opt/course/class/*/main.py");
        assert_eq!(verdicts(&dir, &grade), ["pass"; 2], "{named}");
    }
}

#[test]
fn a_student_reads_their_own_modules_and_headers() {
    let Some(dir) = confining().filter(|_| can_run("c") && can_run("js")) else { return };
    write_course(&dir, "q");
    dir.write("amy/main.py", "from tools.adding import add\nprint(add(*map(int, input().split())))")
        .write("amy/tools/__init__.py", "")
        .write("amy/tools/adding.py", "from plus import add")
        .write("amy/plus.py", "def add(a, b): return a + b")
        .write("bo/main.c", "#include \"my lib/io.h\"\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }")
        .write("bo/my lib/io.h", "#include <stdio.h>")
        .write("cy/main.js", "console.log(require('./sum')(require('fs').readFileSync(0, 'utf8')))")
        .write("cy/sum.js", "module.exports = (line) => eval(line.replace(' ', '+'))");
    assert_eq!(verdicts(&dir, "twotone grade q amy/main.py bo/main.c cy/main.js"), ["pass"; 3]);
}

#[test]
fn in_one_folder_a_student_reads_a_module_but_no_other_program() {
    let Some(dir) = confining() else { return };
    write_course(&dir, ".");
    dir.write("amy.py", RIGHT).write("bo/main.py", RIGHT).write("bo/part.py", "");
    dir.write("marks.csv", "").write("util.py", "");
    symlink("amy.py", dir.path("alias.py")).unwrap();
    let secrets = [
        "amy.py",
        "alias.py",
        "bo/main.py",
        "bo/part.py",
        "ref.py",
        "method.py",
        "marks.csv",
        "samples/1.ans",
    ];
    dir.write("cy.py", format!("import util\n{}", reads_none_of(&dir, &secrets)));
    assert_eq!(verdicts(&dir, "twotone grade . amy.py bo/main.py cy.py"), ["pass"; 3]);
    assert_eq!(verdicts(&dir, "twotone grade . amy.py alias.py"), ["pass", "none"]);
}

#[test]
fn a_source_that_only_its_owner_may_read_is_graded_under_any_name() {
    let Some(dir) = confining() else { return };
    write_course(&dir, "q");
    let source = dir.write("class/a.py", RIGHT).path("class/a.py");
    fs::set_permissions(source, fs::Permissions::from_mode(0o600)).unwrap();
    dir.sh(r#"mv class/a.py "class/$(printf '\310\346').py""#).exits(0);
    assert_eq!(verdicts(&dir, "twotone grade q class/*.py"), ["pass"]);
}

#[test]
fn a_packages_programs_write_only_to_their_scratch_folder() {
    let Some(dir) = confining() else { return };
    let attempt = tries(&format!("open({:?}, 'w')", dir.path("p/new.txt")));
    dir.write("p/correct_a.py", format!("open('scratch.txt', 'w')\n{attempt}"));
    let report = dir.test("p right.py --cases 9");
    assert_eq!((&report["verdict"], &report["left_out"]), (&"pass".into(), &serde_json::json!([])));
}

#[test]
fn a_compiler_is_confined_too() {
    let Some(dir) = confining().filter(|_| can_run("c")) else { return };
    dir.write("private/key.h", "int main(void) { return 0; }")
        .write("a/mine.c", "#include \"../private/key.h\"");
    assert_eq!(dir.test("p a/mine.c --confine")["verdict"], "compile-error");
    assert_eq!(dir.test("p a/mine.c")["verdict"], "wrong-answer");
}
