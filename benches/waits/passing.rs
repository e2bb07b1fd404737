//! A whole default run of a right program, beside the same run by another build of twotone.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{Result, copy_solution, seconds};

pub(crate) fn measure(other: &Path) -> Result<()> {
    println!("| a right program | seconds | the other build | ratio |\n|---|--:|--:|--:|");
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/problems");
    let [coins, trees] = ["coin-change", "tree-height"].map(|name| examples.join(name));
    ["a.cpp", "a.py", "Main.java"].into_iter().try_for_each(copy_solution)?;
    for (name, problem, program) in [
        ("balance, C++", Path::new("balance"), Path::new("a.cpp")),
        ("balance, Python", Path::new("balance"), Path::new("a.py")),
        ("balance, Java", Path::new("balance"), Path::new("Main.java")),
        ("coin-change, Python", &coins, &coins.join("right.py")),
        ("tree-height, Python", &trees, &trees.join("right.py")),
    ] {
        let wait = |twotone: &Path, cache: &str| {
            let test = |flags: &[&str]| {
                let mut command = Command::new(twotone);
                command.arg("test").args([problem, program]).args(["--seed", "1"]).args(flags);
                seconds(command.env("TWOTONE_CACHE", cache).stdout(Stdio::null()))
            };
            // The first run fills the cache.
            test(&["--cases", "5"]).and_then(|_| test(&[]))
        };
        let ours = wait(env!("CARGO_BIN_EXE_twotone").as_ref(), "cache")?;
        let theirs = wait(other, "other-cache")?;
        println!("| {name} | {ours:.1} | {theirs:.1} | {:.2} |", ours / theirs);
    }
    Ok(())
}
