//! The sources of a problem's programs, made to keep Kattis's conventions.

use std::fs;
use std::path::{Path, PathBuf};

use twotone_build::Language;
use twotone_text::{Action, Error, Result, decode, message};

use super::{Files, companions};
use crate::folder::{file_name, has_extension};
use crate::helper::Convention;
use crate::{Helper, Role, python2};

/// Where a judge starts a folder of Python files.
const PYTHON_ENTRY: &str = "main.py";

/// Adds a checker, an interactor or a validator, and all that it includes, to `folder`.
pub(super) fn add(files: &mut Files, folder: &Path, helper: &Helper) -> Result<()> {
    files.extend(sources(helper)?.into_iter().map(|(name, text)| (folder.join(name), text)));
    Ok(())
}

/// Adds a solution as one file, or as a folder if it includes others.
pub(super) fn add_submission(files: &mut Files, verdict: &str, solution: &Helper) -> Result<()> {
    let sources = sources(solution)?;
    let is_alone = sources.len() == 1;
    let name = plain_name(&if is_alone {
        solution.path().into()
    } else {
        solution.path().with_extension("")
    });
    let folder = Path::new("submissions").join(verdict);
    let names = [name.clone()].into_iter().chain((1..).map(|number| format!("{number}_{name}")));
    let mut paths =
        names.filter(|it| it.starts_with(char::is_alphanumeric)).map(|it| folder.join(it));
    let path =
        paths.find(|it| !files.keys().any(|taken| taken.starts_with(it))).unwrap_or_default();
    for (name, text) in sources {
        files.insert(if is_alone { path.clone() } else { path.join(name) }, text);
    }
    Ok(())
}

/// Judges take only such names.
fn plain_name(path: &Path) -> String {
    file_name(path).replace(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c), "_")
}

/// By their paths within the program's own folder.
fn sources(helper: &Helper) -> Result<Files> {
    let (path, role) = (helper.path(), format!("{:?}", helper.role).to_lowercase());
    let companions = companions::of(helper).into_iter();
    let mut files: Files =
        companions.map(|(name, file)| Ok((name, read(&file)?))).collect::<Result<_>>()?;
    let (name, text) = (file_name(path), read(path)?);
    let needs_adapter = helper.role != Role::Reference && helper.convention != Convention::Kattis;
    let own = match Language::of(path).map(|it| it.name) {
        Some("C" | "C++") => {
            let trims = u8::from(helper.gets_trimmed_outputs).to_string();
            let adapter =
                include_str!("adapter.c").replace("@ROLE@", &role).replace("@TRIMS@", &trims);
            // Kattis defines none of these.
            let is_used =
                |name: &&&str| files.values().chain([&text]).any(|it| it.contains(**name));
            let macros = helper.options.macros.iter().filter(is_used);
            let macros: String =
                macros.map(|it| format!("#ifndef {it}\n#define {it} 1\n#endif\n")).collect();
            vec![(name, [if needs_adapter { &adapter } else { "" }, &macros, &text].concat())]
        }
        Some("Python") if needs_adapter && !python2::is_asked_for(path) => {
            let adapter = include_str!("adapter.py").replace("@ROLE@", &role);
            vec![(PYTHON_ENTRY.into(), adapter), ("program.py".into(), text)]
        }
        Some("Python") if !needs_adapter && !files.is_empty() && name != "__main__.py" => {
            vec![(PYTHON_ENTRY.into(), text)]
        }
        _ if !needs_adapter => vec![(name, text)],
        _ => {
            return Err(Error::new(message!(
                "{helper} cannot be exported",
                "{helper}: 내보낼 수 없습니다"
            ))
            .with_help(message!(
                "write the {} in Python, C or C++",
                "{}을(를) Python, C, C++ 중 하나로 작성하세요",
                helper.role.noun()
            )));
        }
    };
    for (name, text) in own {
        if files.insert(PathBuf::from(&name), text).is_some() {
            let module = path.with_file_name(name);
            return Err(Error::new(message!(
                "`{}` has a name that the package needs for {helper}",
                "`{}`: 패키지에서 {helper}에 써야 하는 이름입니다",
                module.display()
            ))
            .with_help(message!("rename that module", "그 모듈의 이름을 바꾸세요")));
        }
    }
    Ok(files)
}

/// A package is in UTF-8, so a Python source must not declare another encoding.
fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|cause| Error::io(Action::Read, path, &cause))?;
    let declares = |number: usize, line: &str| {
        number < 2
            && has_extension(path, "py")
            && line.trim_start().starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
    };
    let text = decode(&bytes);
    let lines = text.split_inclusive('\n').enumerate();
    Ok(lines
        .map(|(number, line)| if declares(number, line) { "# coding: utf-8\n" } else { line })
        .collect())
}
