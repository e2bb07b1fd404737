//! What every later release must keep. The files in `tests/promised` may be added to, but a line
//! of them that has been released never changes.

use serde_json::{Value, json};

use crate::support::{Workspace, names_in, shipped};

/// In these lists an array promises only how the given one starts. In all others it is the whole.
const LISTS_WITH_OPEN_ARRAYS: [&str; 5] =
    ["commands.txt", "commands-2.txt", "doctor.txt", "puzzles.txt", "why.txt"];

/// An object may have gained fields. `"*"` stands for any text, and `-1` for any number.
fn keeps(promised: &Value, given: &Value, arrays_are_open: bool) -> bool {
    let keeps = |promised, given| keeps(promised, given, arrays_are_open);
    match (promised, given) {
        (Value::Object(promised), Value::Object(given)) => {
            promised.iter().all(|(key, value)| given.get(key).is_some_and(|it| keeps(value, it)))
        }
        (Value::Array(promised), Value::Array(given)) => {
            (promised.len() == given.len() || (arrays_are_open && promised.len() < given.len()))
                && promised.iter().zip(given).all(|(a, b)| keeps(a, b))
        }
        (_, Value::String(_)) if promised == "*" => true,
        (_, Value::Number(_)) if promised == -1 => true,
        _ => promised == given,
    }
}

#[test]
fn a_new_promise_of_an_empty_array_is_kept_only_by_an_empty_one() {
    let (none, one) = (json!({"notes": []}), json!({"notes": ["few-cases"]}));
    assert!(keeps(&none, &none, false) && !keeps(&none, &one, false));
    assert!(keeps(&none, &one, true) && !keeps(&one, &none, true));
}

#[test]
fn json_fields_exit_codes_and_stored_files_are_as_promised() {
    let dir = Workspace::new();
    for name in names_in(shipped("tests/promised")) {
        dir.copy_in(format!("tests/promised/{name}"));
    }
    let lists = names_in(dir.path("")).into_iter().filter(|name| name.ends_with(".txt"));
    let lists = Vec::from_iter(lists.map(|name| (dir.read(&name), name)));
    let promises =
        lists.iter().flat_map(|(list, name)| list.split("\n$ ").skip(1).map(move |it| (it, name)));
    for (promise, list) in promises {
        let arrays_are_open = LISTS_WITH_OPEN_ARRAYS.contains(&list.as_str());
        let (command, outcome) = promise.split_once("\nexit ").unwrap();
        let (code, json) = outcome.split_once('\n').unwrap();
        let given = dir.sh(&format!("{command} --json")).exits(code.parse().unwrap()).json();
        assert!(
            keeps(&serde_json::from_str(json).unwrap(), &given, arrays_are_open),
            "{command} gives {given}"
        );
    }
}
