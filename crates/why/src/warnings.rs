//! The compiler's warnings about the user's source.

use twotone_build::Program;
use twotone_exec::Interrupt;

use crate::Source;
use crate::edits::{Cure, Edit};

#[derive(Debug, PartialEq)]
pub(crate) struct Warning {
    /// `None` if it is in a header, as when a library's function was inlined.
    line: Option<usize>,
    pub(crate) message: String,
}

pub(crate) fn of(program: &Program, source: &Source, interrupt: &Interrupt) -> Vec<Warning> {
    let said = match source.renumbers_its_lines() {
        true => source
            .build(&source.text, None, source.options.clone(), interrupt)
            .map(|copy| copy.program.warnings())
            .unwrap_or_default(),
        false => program.warnings(),
    };
    parse(&said, &source.file_name())
}

fn parse(said: &str, file_name: &str) -> Vec<Warning> {
    let warning = |text: &str| {
        let (place, message) = text.split_once(": warning: ")?;
        let line = place.rsplit_once(&format!("{file_name}:"));
        let line = line.and_then(|(_, numbers)| numbers.split(':').next()?.parse().ok());
        Some(Warning { line, message: message.into() })
    };
    // Any call of `scanf` gets this one.
    said.lines().filter(|text| !text.contains("-Wunused-result")).filter_map(warning).collect()
}

impl Warning {
    /// The variable that it says is read before it has a value.
    pub(crate) fn uninitialised(&self) -> Option<&str> {
        let name = self.message.split(['\'', '‘', '’']).nth(1);
        name.filter(|_| self.message.contains("uninitialized]"))
    }

    /// Whether an edit does what the warning asks for.
    pub(crate) fn is_answered_by(&self, edit: &Edit, source: &Source) -> bool {
        match (self.uninitialised(), edit.changes()) {
            (Some(name), [change]) => {
                edit.cure == Some(Cure::Uninitialised) && source.text[change.range.clone()] == *name
            }
            (Some(_), _) => false,
            (None, _) => Some(edit.line) == self.line,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gcc_and_clang_both_name_the_variable() {
        let said = "/x/a.cpp:7:26: warning: ‘total’ may be used uninitialized [-Wmaybe-uninitialized]\n\
            /x/a.cpp:3:5: note: declared here\n/usr/b.h:9:1: warning: elsewhere\n\
            a.cpp:8:3: warning: variable 'n' is uninitialized when used here [-Wuninitialized]\n\
            a.cpp:9:3: warning: format '%d' expects argument of type 'int' [-Wformat=]\n";
        let warnings = parse(said, "a.cpp");
        let read = Vec::from_iter(warnings.iter().map(|it| (it.line, it.uninitialised())));
        assert_eq!(
            read,
            [(Some(7), Some("total")), (None, None), (Some(8), Some("n")), (Some(9), None)]
        );
    }
}
