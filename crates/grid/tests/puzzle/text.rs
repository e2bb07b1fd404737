use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use twotone_grid::puzzle::{ParseError, Puzzle, Symbols, read};

use crate::oracle::{empty, puzzle_near};

const NATIVE: &str = ".0..\n.1.1\n1...\n..0.\n";

fn natives(text: &str) -> Vec<String> {
    let entries = read(text, None).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    entries.iter().map(|entry| entry.puzzle().to_string()).collect()
}

fn error(text: &str) -> ParseError {
    read(text, None).expect_err(text)
}

/// [`NATIVE`] in other symbols.
fn respell([black, white, empty]: [&str; 3], separator: &str) -> String {
    let spell = |cell| match cell {
        '0' => black,
        '1' => white,
        _ => empty,
    };
    NATIVE
        .lines()
        .map(|row| row.chars().map(spell).collect::<Vec<_>>().join(separator) + "\n")
        .collect()
}

#[test]
fn the_native_form_reads_back_at_every_shape() {
    let mut random = Pcg64Mcg::seed_from_u64(4);
    let sides = [2, 4, 6, 10, 16, 36, 64];
    for (height, width) in sides.into_iter().flat_map(|h| sides.map(|w| (h, w))) {
        let grid = empty(height, width, false).complete(0).unwrap();
        let mut puzzles = std::iter::repeat_with(|| puzzle_near(&grid, &mut random));
        let mut puzzle = puzzles.find(|puzzle| puzzle.clash().is_none()).unwrap();
        puzzle.set_distinct(false);
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

#[test]
fn symbols_and_separators_are_recognised() {
    let spellings = [
        ["0", "1", "-"],
        ["0", "1", "x"],
        ["1", "2", "0"],
        ["1", "2", "?"],
        ["B", "W", "_"],
        ["b", "w", "."],
        ["X", "o", "."],
        ["🌙", "☀\u{fe0f}", "⬜"],
        ["🌑", "🌞", "."],
        ["흑", "백", "."],
        ["０", "１", "．"],
    ];
    for symbols in spellings {
        for separator in ["", " ", ",", ", ", ";", "\t", " | "] {
            assert_eq!(natives(&respell(symbols, separator)), [NATIVE]);
        }
    }
    for separator in [",", ";", "\t"] {
        assert_eq!(natives(&respell(["0", "1", ""], separator)), [NATIVE]);
        assert_eq!(natives(&respell(["\"B\"", "\"W\"", "\"\""], separator)), [NATIVE]);
        assert_eq!(natives(&format!("0{separator}\n{separator}\n")), ["0.\n..\n"]);
    }
}

#[test]
fn what_surrounds_a_grid_is_skipped() {
    for above in
        ["4", "4x4", "4 × 4", "4 4", "4,4,,", "4x4\n", "# 1", "Puzzle 10", "No. 1", "문제", "\n \n"]
    {
        assert_eq!(natives(&format!("{above}\n{NATIVE}{above}\n{NATIVE}")), [NATIVE; 2]);
    }
    for text in [
        "  .0..  \r\n  .1.1\t\r\n  1... # the third row\r\n  ..0.",
        ",0,,,\n,1,,1,\n1,,,,\n,,0,,\n",
        "+-+-+-+-+\n| |0| | |\n| |1| |1|\n+-+-+-+-+\n|1| | | |\n| | |0| |\n",
        ",0.0,,\n,1.0,,1.0\n1.0,,,\n,,0.0,\n",
        ".0...1.11.....0.",
        ".0.. .1.1 1... ..0.",
    ] {
        assert_eq!(natives(text), [NATIVE]);
    }
}

#[test]
fn a_size_is_told_from_a_row() {
    assert_eq!(natives("10\n01"), ["10\n01\n"]);
    assert_eq!(natives("2 1\n. ."), ["10\n..\n"]);
    let ten = "..........\n".repeat(10);
    assert_eq!(natives(&format!("10\n{ten}")), [ten]);
    assert_eq!(natives("4x2\n01....10"), ["01..\n..10\n"]);
    assert_eq!(natives("2x2\n0...\n...1"), ["0.\n..\n", "..\n.1\n"]);
}

#[test]
fn marks_belong_to_the_puzzle_above() {
    let text = format!("{NATIVE}R1C4=R1C3\n\nr2c1 × r3c1,,\n{NATIVE}");
    assert_eq!(natives(&text), [format!("{NATIVE}r1c3 = r1c4\nr2c1 x r3c1\n"), NATIVE.into()]);
}

#[test]
fn game_ids_are_read() {
    let entries = read("\n8x8:cIAGCgCejADcBg\n6x6u:zJb\n", None).unwrap();
    assert!(entries[0].puzzle().to_string().starts_with("..0.....\n...11...\n...1..1.\n"));
    assert!(entries[1].puzzle().to_string().ends_with("......\n....1.\n"));
    let facts: Vec<_> = entries.iter().map(|e| (e.line(), e.puzzle().is_distinct())).collect();
    assert_eq!(facts, [(2, false), (3, true)]);
}

#[test]
fn a_solution_is_written_in_the_symbols_of_its_puzzle() {
    for (text, solution) in [
        ("0.\n..", "01\n10\n"),
        ("w -\n- -", "w b\nb w\n"),
        ("2;\n;", "2;1\n1;2\n"),
        ("☀\u{fe0f}.\n🌑.", "☀\u{fe0f}🌑\n🌑☀\u{fe0f}\n"),
        ("1000\n\n0020", "12\n21\n"),
    ] {
        let entry = &read(text, None).unwrap()[0];
        assert_eq!(entry.write(entry.puzzle().solve().first().unwrap()), solution);
    }
}

#[test]
fn ambiguous_symbols_are_asked_about_and_can_be_named() {
    for (text, symbols, meant) in [
        ("10\n00", "120", "0.\n..\n"),
        ("x0\n0x", "0 1 x", ".0\n0.\n"),
        ("02\n22", "0,1,2", "0.\n..\n"),
        ("#.\n.a", "#A", "0.\n.1\n"),
        ("x.\n.X", "xX.", "0.\n.1\n"),
    ] {
        let entries = read(text, Some(symbols.parse().unwrap())).unwrap();
        assert_eq!(entries[0].puzzle().to_string(), meant);
        if symbols != "xX." {
            assert!(error(text).help().unwrap().contains("--symbols"), "{text}");
        }
    }
    for bad in ["", "0", "00.", "01.x", "010"] {
        assert!(bad.parse::<Symbols>().is_err(), "{bad}");
    }
}

#[test]
fn an_error_names_its_place_and_cause() {
    let flat = format!("{:.<36}\n", "0").repeat(4);
    for (text, place, words) in [
        (".0..\n.1q1\n1...\n..0.", (2, 3), "`q` is not `0`, `1` or an empty cell"),
        (".0..\n.1.1\n1.2.\n.00.", (3, 3), "`2` is not"),
        (".0.\n.1.1\n1...\n..0.", (1, 1), "3 cells, not 4"),
        ("...\n...\n...", (1, 1), "must be even"),
        ("..\n..\nr1c1 = r2c2", (3, 1), "share a side"),
        ("..\n..\nr1c2 = r1c3", (3, 1), "outside the grid"),
        ("..\n..\nr0c1 = r1c1", (3, 1), "is not a mark"),
        ("r1c1 = r1c2\n..\n..", (1, 1), "must follow"),
        ("6x6\n....\n....", (1, 1), "does not match"),
        ("..\n..\n\n4x4", (4, 1), "no grid follows"),
        ("0,-1\n1,0", (1, 3), "not one cell"),
        ("0,\n,1\n,\n,", (3, 1), "or a blank line"),
        ("0...\n\n....\n\n....\n\n....", (1, 1), "or a puzzle each"),
        (&flat, (1, 1), "or a puzzle each"),
        ("8x8:abc", (1, 5), "ends short"),
        ("2x2:az", (1, 6), "runs past"),
        ("99998x99998:a", (1, 1), "must be even"),
    ] {
        let error = error(text);
        assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
    assert_eq!(error("\n# nothing\n").to_string(), "there is no puzzle in the text");
    assert!(format!("{NATIVE}\n{NATIVE}").parse::<Puzzle>().is_err());
}

#[test]
fn any_text_is_read_or_refused_at_a_place_within_it() {
    let pieces = [
        "0",
        "1",
        "2",
        ".",
        "..",
        "x",
        "O",
        "\n",
        "\n",
        "\n\n",
        "\r",
        ",",
        "\t",
        " ",
        "|",
        "\"",
        "#",
        " #",
        "☀",
        "\u{fe0f}",
        "2x2",
        "2x2:",
        "e",
        "z",
        "r1c1",
        "=",
        "r1c2",
        "Title",
        "..\n..\n",
        "+-",
        "\0",
        "99999999999999999999",
    ];
    let mut random = Pcg64Mcg::seed_from_u64(5);
    for round in 0..100_000 {
        let length = random.random_range(0..10);
        let text: String = (0..length).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        match read(&text, (round % 4 == 0).then(|| "#x0".parse().unwrap())) {
            Ok(entries) => assert!(entries.iter().all(|e| e.line() <= text.lines().count())),
            Err(error) => assert!(error.span().is_none_or(|span| text.get(span).is_some())),
        }
    }
}
