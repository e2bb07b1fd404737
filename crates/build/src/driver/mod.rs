//! Makes a program of a function: a copy of the source, with a driver that calls it.
//!
//! The driver reads the arguments as JSON, and prints the result after [`MARK`]. Every line of the
//! source keeps its number.

mod cpp;
mod functions;
mod java;
mod javascript;
mod python;

use std::path::Path;

use twotone_call::{Signature, Site, Type};
use twotone_exec::Run;
use twotone_text::{Error, Result, message};

pub use self::functions::Function;
use self::functions::Outline;
pub(crate) use self::java::MAIN_CLASS;
pub(crate) use self::python::site_module;
use crate::{Language, LanguageId};

/// Stands before the result, which ends with its line. Each driver spells it for itself.
const MARK: &[u8] = b"\x01returned ";
/// How much is shown of what a function prints.
const MAX_PRINTED_BYTES: usize = 4 << 10;

/// What a language's driver is written from.
struct Plan<'a> {
    source: &'a str,
    path: &'a Path,
    signature: &'a Signature,
    outline: &'a Outline,
    function: &'a Function,
}

impl Plan<'_> {
    fn is_for_leetcode(&self) -> bool {
        self.signature.site == Site::LeetCode
    }

    /// Whether the source uses a class that LeetCode defines for it.
    fn needs(&self, class: &str) -> bool {
        self.is_for_leetcode() && self.source.contains(class) && !self.outline.defines(class)
    }

    /// Whether an argument or the result is of this class of LeetCode's.
    fn passes(&self, class: &str) -> bool {
        self.is_for_leetcode()
            && (self.kinds().contains(class) || self.function.result.contains(class))
    }

    /// Whether a result of null is an empty tree or an empty linked list.
    fn may_return_a_node(&self) -> bool {
        let is_node = match self.function.result.as_str() {
            "" => self.source.contains("Node") || self.kinds().contains("Node"),
            "None" | "void" => self.kinds().contains("Node"),
            declared => declared.contains("Node"),
        };
        is_node
            && self.is_for_leetcode()
            && matches!(self.signature.result, Type::List(_) | Type::Tree)
    }

    /// The types of the arguments, as a list in Python or JavaScript.
    fn kinds(&self) -> String {
        let names = self.signature.parameters.iter().map(|it| it.kind.to_string());
        format!("{:?}", Vec::from_iter(names))
    }
}

/// The source at `path` with its driver. One that has a driver already comes back as it is.
///
/// It fails if the source has no function that fits. A source that does not parse is left to the
/// compiler, whose message says more.
pub fn with_driver(source: &str, path: &Path, signature: &Signature) -> Result<String> {
    let language = Language::of(path).map(|it| it.id);
    let write = match language {
        Some(LanguageId::Python) if source.contains(python::CALL) => return Ok(source.into()),
        Some(LanguageId::Python) => python::write,
        Some(LanguageId::Cpp) => cpp::write,
        Some(LanguageId::Java) => java::write,
        Some(LanguageId::JavaScript) => javascript::write,
        _ => return Err(unsupported()),
    };
    let outline = &Outline::of(source, path);
    match outline.entry(signature) {
        Ok(function) => Ok(write(&Plan { source, path, signature, outline, function })),
        Err(_) if outline.may_have_lost_it() => Ok(source.into()),
        Err(error) => Err(error),
    }
}

/// The function in the source at `path` that a driver would call.
pub fn function_in(source: &str, path: &Path, signature: &Signature) -> Option<Function> {
    Outline::of(source, path).entry(signature).ok().cloned()
}

pub(crate) fn unsupported() -> Error {
    Error::new(message!(
        "the solution to this problem is a function, in Python, Java, C++ or JavaScript",
        "이 문제의 풀이는 Python, Java, C++, JavaScript 중 하나로 쓴 함수여야 합니다"
    ))
    .with_help(message!(
        "give a .py, .java, .cpp or .js file with the code as you would paste it into the site",
        "사이트에 붙여 넣을 코드 그대로를 .py, .java, .cpp, .js 파일로 지정하세요"
    ))
}

/// Leaves only the result as the output. What the function printed goes before standard error.
pub(crate) fn separate_result(run: &mut Run) {
    let mut printed = std::mem::take(&mut run.stdout);
    if let Some(start) = memchr::memmem::rfind(&printed, MARK) {
        let length = memchr::memchr(b'\n', &printed[start..]);
        let end = length.map_or(printed.len(), |length| start + length + 1);
        run.stdout = printed[start + MARK.len()..end].to_vec();
        printed.drain(start..end);
    } else if run.ending == twotone_exec::Ending::OutputLimit {
        return run.stdout = printed;
    }
    printed.truncate(MAX_PRINTED_BYTES);
    printed.extend(printed.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    run.stderr.splice(..0, printed);
}
