//! What an argument or a result may be.

use std::fmt;

use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Integer,
    Decimal,
    Boolean,
    Text,
    List(Box<Type>),
    /// LeetCode's `TreeNode`, written level by level, with `null` for a missing child.
    Tree,
    /// LeetCode's `ListNode`, written as a list.
    LinkedList,
}

impl Type {
    pub fn list_of(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// The type of all these values, if they have one. Empty lists are taken to hold integers.
    pub fn of(values: &[&Value]) -> Option<Self> {
        let scalars = [Self::Integer, Self::Decimal, Self::Boolean, Self::Text];
        if let Some(kind) = scalars.into_iter().find(|it| values.iter().all(|v| it.holds(v))) {
            return Some(kind);
        }
        let lists = values.iter().map(|value| value.as_array()).collect::<Option<Vec<_>>>()?;
        let items = Self::of(&Vec::from_iter(lists.into_iter().flatten())).map(Self::list_of);
        items.or_else(|| values.iter().all(|it| Self::Tree.holds(it)).then_some(Self::Tree))
    }

    pub fn holds(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Integer, _) => value.is_i64(),
            (Self::Decimal, _) => value.is_number(),
            (Self::Boolean, _) => value.is_boolean(),
            (Self::Text, _) => value.is_string(),
            (Self::List(item), Value::Array(items)) => items.iter().all(|it| item.holds(it)),
            (Self::LinkedList, Value::Array(items)) => items.iter().all(Value::is_i64),
            (Self::Tree, Value::Array(items)) => is_level_order(items),
            _ => false,
        }
    }

    /// What lies inside all its lists, and how many lists deep.
    pub fn innermost(&self) -> (&Self, usize) {
        let Self::List(item) = self else { return (self, 0) };
        let (inner, depth) = item.innermost();
        (inner, depth + 1)
    }
}

/// Each entry takes a free place, and each node opens two.
fn is_level_order(items: &[Value]) -> bool {
    let take = |free: usize, item: &Value| match item {
        Value::Null => Some(free.saturating_sub(1)),
        node => (node.is_i64() && free > 0).then_some(free + 1),
    };
    items.iter().try_fold(1, take).is_some()
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Integer => "int",
            Self::Decimal => "float",
            Self::Boolean => "bool",
            Self::Text => "string",
            Self::List(item) => return write!(out, "[{item}]"),
            Self::Tree => "TreeNode",
            Self::LinkedList => "ListNode",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_have_one_type_or_none() {
        for (examples, kind) in [
            ("[[], [[1]], [[], [2.5]]]", Some("[[float]]")),
            ("[[]]", Some("[int]")),
            ("[[1, null, 2], []]", Some("TreeNode")),
            ("[[1, null, null, 2]]", None),
            (r#"[[1, "a"]]"#, None),
            ("[9223372036854775807]", Some("int")),
        ] {
            let values: Vec<Value> = serde_json::from_str(examples).unwrap();
            let found = Type::of(&Vec::from_iter(&values)).map(|it| it.to_string());
            assert_eq!(found.as_deref(), kind, "{examples}");
        }
    }
}
