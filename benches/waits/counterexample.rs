//! The time to a shrunk counterexample on a package that is new to the cache, beside only compiling.

use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::support::{Result, command, seconds, twotone};

const HEAD: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";
const READ: &str = "int n; cin >> n; vector<long long> a(n); for (auto &x : a) cin >> x;";

/// "Print the largest number", in testcase.ac's layout. The wrong program passes the sample.
const SOURCES: [(&str, &str); 6] = [
    ("correct_1.cpp", "READ cout << *max_element(a.begin(), a.end()) << '\\n';"),
    ("correct_2.cpp", "READ sort(a.begin(), a.end()); cout << a.back() << '\\n';"),
    (
        "validator.cpp",
        "int n; assert(cin >> n && 1 <= n && n <= 100000); set<long long> seen; \
         for (long long x; n--; seen.insert(x)) assert(cin >> x && -1000 <= x && x <= 1000); \
         string rest; assert(!(cin >> rest));",
    ),
    (
        "generator_1.cpp",
        "mt19937 random(stoi(words[1])); int n = 1 + random() % 4; cout << n << '\\n'; \
         while (n--) cout << int(random() % 19) - 9 << \" \\n\"[!n];",
    ),
    (
        "generator_2.cpp",
        "mt19937 random(stoi(words[1])); vector<int> a(50); iota(a.begin(), a.end(), 1); \
         shuffle(a.begin(), a.end(), random); cout << \"50\\n\"; for (int x : a) cout << x << ' ';",
    ),
    ("wrong.cpp", "READ long long best = 0; for (auto x : a) best = max(best, x); cout << best;"),
];

/// So many packages come first, to have the headers precompiled.
const WARM_UPS: usize = 4;
const PACKAGES: usize = 3;

/// The seconds to the counterexample, and those of compiling each source with `g++ -O2`.
pub(crate) fn measure() -> Result<(f64, f64)> {
    let mut waits = (0..WARM_UPS + PACKAGES).map(wait).collect::<Result<Vec<_>>>()?;
    waits[WARM_UPS..].sort_by(f64::total_cmp);
    let compile =
        |(name, _): &(&str, &str)| seconds(&mut command(&format!("g++ -O2 largest-0/{name}")));
    Ok((waits[WARM_UPS + PACKAGES / 2], SOURCES.iter().map(compile).sum::<Result<f64>>()?))
}

fn wait(copy: usize) -> Result<f64> {
    let folder = format!("largest-{copy}");
    write_package(Path::new(&folder), copy)?;
    let (program, began) = (format!("{folder}/wrong.cpp"), Instant::now());
    let output =
        twotone().args(["test", &folder, &program, "--seed", "1", "--why", "off"]).output()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    if report["failure"]["input"] != "1\n-1\n" {
        return Err(format!("{folder}: {report}").into());
    }
    Ok(began.elapsed().as_secs_f64())
}

fn write_package(folder: &Path, copy: usize) -> Result<()> {
    fs::create_dir(folder)?;
    fs::write(folder.join("sample_1.in"), "3\n4 9 2\n")?;
    fs::write(folder.join("sample_1.out"), "9\n")?;
    for (name, body) in SOURCES {
        let body = body.replace("READ", READ);
        let source = format!("{HEAD}int copy_{copy};\nint main(int, char **words) {{ {body} }}\n");
        fs::write(folder.join(name), source)?;
    }
    Ok(())
}
