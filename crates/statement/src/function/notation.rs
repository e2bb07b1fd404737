//! Translates between the lines of a layout and a call's arguments as JSON.

use std::collections::HashMap;
use std::str::Lines;

use twotone_call::{Signature, Type, Value};
use twotone_format::Notation;
use twotone_text::{Error, Result, message, quote};

use super::arguments::{Argument, Arguments, Form, Size};
use super::tree;

/// What stands in a layout for white space, which would end a string there.
const STAND_INS: [(char, char); 4] = [(' ', '␣'), ('\n', '␊'), ('\t', '␉'), ('\r', '␍')];

#[derive(Debug)]
pub(super) struct Json {
    pub(super) signature: Signature,
    pub(super) arguments: Arguments,
}

pub(super) fn hide_spaces(text: &str) -> String {
    text.chars().map(|c| STAND_INS.iter().find(|it| it.0 == c).map_or(c, |it| it.1)).collect()
}

fn string(word: &str) -> String {
    let shown = word.chars().map(|c| STAND_INS.iter().find(|it| it.1 == c).map_or(c, |it| it.0));
    Value::String(shown.collect()).to_string()
}

impl Notation for Json {
    fn encode(&self, lines: &str) -> String {
        let mut encoder =
            Encoder { lines: lines.lines(), numbers: HashMap::new(), text: String::new() };
        for name in self.arguments.head() {
            let number = encoder.line().parse().unwrap_or(0);
            encoder.numbers.insert(name, number);
        }
        for argument in &self.arguments.0 {
            match encoder.numbers.get(&*argument.name) {
                Some(number) => encoder.text += &number.to_string(),
                None => encoder.value(argument, 0),
            }
            encoder.text.push('\n');
        }
        encoder.text
    }

    fn decode(&self, text: &str) -> Result<String> {
        lines_of(&self.arguments, &self.signature.arguments(text)?)
    }
}

/// Fails if a list is not as long as its size says.
pub(super) fn lines_of(arguments: &Arguments, values: &[Value]) -> Result<String> {
    let (numbers, rest): (Vec<_>, Vec<_>) =
        arguments.0.iter().zip(values).partition(|it| it.0.is_whole_number());
    let numbers =
        numbers.iter().filter_map(|(it, value)| Some((&*it.name, value.as_i64()?.into())));
    let mut decoder = Decoder { numbers: numbers.collect(), lines: String::new() };
    rest.into_iter().try_for_each(|(argument, value)| decoder.value(argument, value, 0))?;
    // The rows of an empty list have no length.
    let line = |name| format!("{}\n", decoder.numbers.get(name).unwrap_or(&1));
    Ok(arguments.head().into_iter().map(line).collect::<String>() + &decoder.lines)
}

struct Encoder<'a> {
    lines: Lines<'a>,
    numbers: HashMap<&'a str, i128>,
    text: String,
}

impl<'a> Encoder<'a> {
    fn line(&mut self) -> &'a str {
        self.lines.next().unwrap_or_default()
    }

    fn value(&mut self, argument: &Argument, level: usize) {
        let Some(size) = argument.sizes.get(level) else {
            let word = self.line();
            return self.item(argument, word);
        };
        let count = match &size.count {
            Some(_) if size.is_ragged => self.line().parse().unwrap_or(0),
            Some(count) => self.numbers[&**count],
            None => 0,
        };
        self.text.push('[');
        if argument.is_line(level) {
            for word in self.words(argument) {
                self.item(argument, word);
                self.text.push(',');
            }
        } else {
            for _ in 0..size.factor * count + size.offset {
                self.value(argument, level + 1);
                self.text.push(',');
            }
        }
        self.text.truncate(self.text.trim_end_matches(',').len());
        self.text.push(']');
    }

    fn words(&mut self, argument: &Argument) -> Vec<&'a str> {
        let line = self.line();
        let words = || Vec::from_iter(line.split_ascii_whitespace());
        match argument.form {
            Form::Plain | Form::Row => words(),
            Form::Letters => line.split_inclusive(|_| true).collect(),
            Form::Tree | Form::SearchTree => {
                let gaps =
                    Vec::from_iter(self.line().split_ascii_whitespace().flat_map(str::parse));
                tree::join(&gaps, &words(), argument.form == Form::SearchTree)
            }
        }
    }

    fn item(&mut self, argument: &Argument, word: &str) {
        match argument.item {
            Type::Text => self.text += &string(word),
            Type::Boolean => self.text += if word == "1" { "true" } else { "false" },
            _ => self.text += word,
        }
    }
}

struct Decoder<'a> {
    numbers: HashMap<&'a str, i128>,
    lines: String,
}

impl<'a> Decoder<'a> {
    fn value(&mut self, argument: &'a Argument, value: &Value, level: usize) -> Result<()> {
        let Some((size, items)) = argument.sizes.get(level).zip(value.as_array()) else {
            return self.line(argument, [value]);
        };
        if argument.is_tree() && argument.is_line(level) {
            let (gaps, values) = tree::split(items, argument.form == Form::SearchTree);
            self.measure(argument, size, gaps.len())?;
            self.line(argument, values)?;
            return self.line(argument, &Vec::from_iter(gaps.into_iter().map(Value::from)));
        }
        self.measure(argument, size, items.len())?;
        match argument.is_line(level) {
            true => self.line(argument, items),
            false => items.iter().try_for_each(|item| self.value(argument, item, level + 1)),
        }
    }

    fn line<'v>(
        &mut self,
        argument: &'a Argument,
        items: impl IntoIterator<Item = &'v Value>,
    ) -> Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            let word = self.word(argument, item)?;
            self.lines.extend([
                if index > 0 && argument.form != Form::Letters { " " } else { "" },
                &word,
            ]);
        }
        self.lines.push('\n');
        Ok(())
    }

    fn word(&mut self, argument: &'a Argument, item: &Value) -> Result<String> {
        let places = argument.places;
        match (item, item.as_f64()) {
            (Value::Bool(truth), _) => Ok(u8::from(*truth).to_string()),
            (Value::String(text), _) => {
                let size = argument.length.as_ref();
                size.iter()
                    .try_for_each(|size| self.measure(argument, size, text.chars().count()))?;
                Ok(hide_spaces(text))
            }
            (_, Some(number)) if argument.item == Type::Decimal => {
                let word = format!("{number:.places$}");
                (word.parse() == Ok(number)).then_some(word).ok_or_else(|| {
                    Error::new(message!(
                        "{number} has more than {places} decimal places",
                        "{number}의 소수 자릿수가 {places}자리를 넘습니다"
                    ))
                })
            }
            _ => Ok(item.to_string()),
        }
    }

    /// The first list of a size gives its count, and the others are held to that.
    fn measure(&mut self, argument: &Argument, size: &'a Size, length: usize) -> Result<()> {
        if size.is_ragged {
            self.lines += &format!("{length}\n");
            return Ok(());
        }
        let implied = || (length as i128 - size.offset) / size.factor;
        let count =
            size.count.as_ref().map_or(0, |it| *self.numbers.entry(it).or_insert_with(implied));
        let wanted = size.factor * count + size.offset;
        if wanted == length as i128 {
            return Ok(());
        }
        let name = quote(&argument.written.replace('\'', "_"));
        Err(Error::new(message!(
            "a length in {name} is {length}, where the problem has {wanted}",
            "{name} 안의 길이가 {length}인데, 문제에 따르면 {wanted}이어야 합니다"
        )))
    }
}
