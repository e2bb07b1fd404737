//! The time to a verdict on 100 cases, beside only compiling with `g++ -O2`.

use std::fs;
use std::path::Path;

use crate::counterexample;
use crate::support::{Result, command, copy_solution, seconds, test};

const SAVES: usize = 3;

pub(crate) fn measure(package: Option<&Path>) -> Result<()> {
    println!("| wait | seconds | only compiling | ratio |\n|---|--:|--:|--:|");
    measure_saves()?;
    let (ours, plain) = counterexample::measure()?;
    print_row("a counterexample on a new package", ours, plain);
    package.map_or(Ok(()), measure_package)
}

fn print_row(wait: &str, ours: f64, plain: f64) {
    println!("| {wait} | {ours:.2} | {plain:.2} | {:.2} |", ours / plain);
}

fn measure_saves() -> Result<()> {
    // The other tables have used the header.
    fs::remove_dir_all("cache")?;
    copy_solution("main.cpp")?;
    let solution = fs::read_to_string("main.cpp")?;
    let save = |number: usize| -> Result<(f64, f64)> {
        fs::write(
            "saved.cpp",
            format!("#include <bits/stdc++.h>\nint save = {number};\n{solution}"),
        )?;
        let ours = test("balance saved.cpp --cases 100")?.seconds;
        Ok((ours, seconds(&mut command("g++ -O2 saved.cpp"))?))
    };
    let mut saves = (0..2 + SAVES).map(save).collect::<Result<Vec<_>>>()?;
    saves[2..].sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    for (wait, (ours, plain)) in [
        ("the first C++ file ever", saves[0]),
        ("the second, which precompiles the header", saves[1]),
        ("each later save", saves[2 + SAVES / 2]),
    ] {
        print_row(wait, ours, plain);
    }
    Ok(())
}

/// A copy of a package is new to the cache. The program under test is the reference, which is
/// the last helper that the rival compiles.
fn measure_package(package: &Path) -> Result<()> {
    let mut testlib = package.ancestors().map(|it| it.join("third_party/testlib/testlib.h"));
    fs::copy(testlib.find(|it| it.is_file()).ok_or("the package has no testlib.h")?, "testlib.h")?;
    let mut names: Vec<_> =
        fs::read_dir(package)?.flatten().map(|it| it.file_name().display().to_string()).collect();
    names.sort();
    let with_role =
        |role| names.iter().filter(move |it| it.starts_with(role) && it.ends_with(".cpp"));
    let reference = with_role("correct").next().ok_or("the package has no solution in C++")?;
    let helpers =
        ["validator", "checker", "generator"].into_iter().flat_map(with_role).chain([reference]);
    let compile =
        |name: &str| seconds(command("g++ -std=gnu++2b -O2 -I. -o right").arg(package.join(name)));
    let plain = helpers.map(|name| compile(name)).sum::<Result<f64>>()?;

    fs::remove_dir_all("cache")?;
    let first_run = |copy: usize| -> Result<f64> {
        let folder = format!("package-{copy}");
        fs::create_dir(&folder)?;
        for name in &names {
            fs::copy(package.join(name), Path::new(&folder).join(name))?;
        }
        Ok(test(&format!("{folder} ./right --cases 100"))?.seconds)
    };
    let runs = (0..5).map(first_run).collect::<Result<Vec<_>>>()?;
    print_row("the first package ever", runs[0], plain);
    print_row(
        "the slowest of the next three, which precompile headers",
        runs[1..4].iter().copied().fold(0.0, f64::max),
        plain,
    );
    print_row("each later package", runs[4], plain);
    Ok(())
}
