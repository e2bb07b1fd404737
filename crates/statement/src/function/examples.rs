//! Reads the examples, and from them the function's signature.

use twotone_call::{Parameter, Signature, Site, Type, Value};
use twotone_text::{Error, Message, Result, message, quote};

use super::page::Page;
use crate::caps::MAX_PARAMETERS;

pub(super) struct Examples {
    pub(super) signature: Signature,
    /// Those of each example.
    pub(super) arguments: Vec<Vec<Value>>,
    pub(super) results: Vec<Value>,
}

/// The parameters' names, the arguments, and the result.
type Example = (Vec<String>, Vec<Value>, Value);

impl Examples {
    pub(super) fn read(page: &Page) -> Result<Self> {
        let prose = page.prose();
        if let Some(kind) = unsupported_kind(page, &prose) {
            return Err(refusal(message!(
                "this problem asks for {kind}, and twotone can only call one function",
                "이 문제는 {kind} 문제입니다. twotone은 함수 하나만 호출할 수 있습니다"
            )));
        }
        let mut examples = match page.site {
            Site::LeetCode => {
                Vec::from_iter(page.examples.split("Input:").skip(1).flat_map(listed))
            }
            Site::Programmers => page.tables.iter().find_map(|it| tabled(it)).unwrap_or_default(),
        };
        let Some((names, ..)) = examples.first().filter(|it| it.0.len() <= MAX_PARAMETERS).cloned()
        else {
            return Err(refusal(message!(
                "no example in the statement gives a function's arguments and its result as values",
                "지문에 함수의 인자와 반환값을 값으로 적은 예제가 없습니다"
            )));
        };
        examples.retain(|example| example.0 == names);
        let kind_of = |name: &str, values: Vec<&Value>| {
            Type::of(&values).ok_or_else(|| {
                refusal(message!(
                    "in the examples, {} holds values of several types",
                    "예제에서 {}에 여러 타입의 값이 섞여 있습니다",
                    quote(name)
                ))
            })
        };
        let mut parameters = Vec::new();
        for (index, name) in names.into_iter().enumerate() {
            let kind = kind_of(&name, examples.iter().map(|it| &it.1[index]).collect())?;
            let nodes = (page.site == Site::LeetCode).then(|| as_nodes(&name, &kind, &prose));
            parameters.push(Parameter { name, kind: nodes.flatten().unwrap_or(kind) });
        }
        let result = kind_of("result", examples.iter().map(|it| &it.2).collect())?;
        let (arguments, results) = examples.into_iter().map(|it| (it.1, it.2)).unzip();
        Ok(Self { signature: Signature::new(page.site, parameters, result), arguments, results })
    }
}

fn refusal(reason: Message) -> Error {
    Error::new(reason).with_help(message!(
        "a function may take and return numbers, booleans, strings, lists of these, TreeNode and \
         ListNode",
        "함수의 인자와 반환값으로는 수, 불리언, 문자열, 이들의 리스트, TreeNode, ListNode를 쓸 수 \
         있습니다"
    ))
}

fn unsupported_kind(page: &Page, prose: &str) -> Option<Message> {
    let says = |words: &[&str]| words.iter().any(|it| prose.contains(it));
    let first_input =
        page.examples.split_once("Input").map(|it| it.1.trim_start_matches([':', ' ', '\n']));
    let starts_with_a_class = first_input
        .and_then(|it| it.strip_prefix("[\""))
        .is_some_and(|it| it.starts_with(char::is_uppercase));
    Some(match () {
        () if says(&["| column name", "sql문", "sql 문", "sql schema"]) => message!("SQL", "SQL"),
        () if starts_with_a_class => message!("a class to design", "클래스 설계"),
        () if says(&["n-ary tree"]) => message!("an N-ary tree", "N진 트리"),
        () if says(&["interactive problem"]) => message!("an interaction", "인터랙티브"),
        () => return None,
    })
}

/// LeetCode writes a tree and a linked list as it writes a list, but never gives them a subscript.
fn as_nodes(name: &str, kind: &Type, prose: &str) -> Option<Type> {
    let (name, numbers) = (name.to_lowercase(), Type::list_of(Type::Integer));
    let is_linked = prose.contains("linked list") || prose.contains("linked-list");
    if name == "lists" && is_linked && *kind == Type::list_of(numbers.clone()) {
        return Some(Type::list_of(Type::LinkedList));
    }
    let is_indexed =
        ["[", ".length", ".size"].iter().any(|it| prose.contains(&format!("{name}{it}")));
    let has_nodes = prose.contains("node.val") || prose.contains("number of nodes in");
    let is_named = name.contains("root") || name.starts_with("head");
    let is_list = name.starts_with(['h', 'l']) || is_linked && !prose.contains("tree");
    (*kind == numbers && !is_indexed && (has_nodes || is_named)).then_some(if is_list {
        Type::LinkedList
    } else {
        Type::Tree
    })
}

/// LeetCode's `nums = [1,2], k = 3`, and then `Output: 7`.
fn listed(text: &str) -> Option<Example> {
    let (input, output) = text.split_once("Output:")?;
    let (input, mut names, mut values) = (as_json(input), Vec::new(), Vec::new());
    let mut rest = input.trim();
    while !rest.is_empty() {
        let named = rest.split_once('=').filter(|it| is_name(it.0.trim()));
        let (name, text) = named.or(names.is_empty().then_some(("input", rest)))?;
        let (value, after) = first_value(text)?;
        names.push(name.trim().to_owned());
        values.push(value);
        rest = after.trim_start_matches([',', ' ', '\n']);
    }
    let output = as_json(output.split("Explanation").next()?);
    let (result, after) = first_value(&output)?;
    // `2, nums = [1,2,_]` is for a judge of the problem's own.
    (!names.is_empty() && !after.starts_with(',')).then_some((names, values, result))
}

/// Programmers' table, with the parameters at its head and the result in its last column.
fn tabled(rows: &[Vec<String>]) -> Option<Vec<Example>> {
    let (head, rows) = rows.split_first()?;
    let columns = head.len() - usize::from(head.last()?.contains("설명"));
    let names = Vec::from_iter(head[..columns.checked_sub(1)?].iter().map(|it| it.trim()));
    // A heading may explain itself, as in `캐시크기(cacheSize)`.
    let name = |heading: &&str| {
        Some(heading.split(['(', ')']).find(|it| is_name(it.trim()))?.trim().to_owned())
    };
    let names = names.iter().map(name).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())?;
    let example = |row: &Vec<String>| {
        let cells = row.get(..columns)?.iter().map(|cell| value_in(cell));
        let mut values = cells.collect::<Option<Vec<Value>>>()?;
        let result = values.pop()?;
        Some((names.clone(), values, result))
    };
    Some(Vec::from_iter(rows.iter().filter_map(example))).filter(|it| !it.is_empty())
}

fn value_in(cell: &str) -> Option<Value> {
    let grouped = || cell.trim().replace(',', "").parse::<i64>().ok().map(Value::from);
    serde_json::from_str(&as_json(cell)).ok().or_else(grouped)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn first_value(text: &str) -> Option<(Value, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, &text[values.byte_offset()..]))
}

/// Authors also write values as Python does, and editors curl their quotes.
fn as_json(text: &str) -> String {
    match text.replace(['“', '”'], "\"") {
        text if text.contains('"') => text,
        text if text.contains('\'') => text.replace('\'', "\""),
        text => text.replace("True", "true").replace("False", "false"),
    }
}
