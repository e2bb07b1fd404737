//! C#, on .NET. The SDK's compiler is called as a console project's release build would call it,
//! which spares the seconds that MSBuild takes.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use twotone_exec::Invocation;
use twotone_text::{Error, message};

use crate::cache::{self, Key};
use crate::job::{Job, Recipe};
use crate::runtime::Runtime;
use crate::words::{joined, words};
use crate::{BuildError, Language, LanguageId};

pub(super) const CSHARP: Language = Language {
    id: LanguageId::CSharp,
    name: "C#",
    extensions: &["cs"],
    module_extensions: &[],
    tools: &["dotnet"],
    probe: r#"System.Console.WriteLine("ok");"#,
    build,
};

const FRAMEWORK: &str = "Microsoft.NETCore.App";

/// How their names begin.
const MANAGED_LIBRARIES: [&str; 5] =
    ["Microsoft.", "System.", "WindowsBase", "mscorlib", "netstandard"];

const COMPILER_FLAGS: [&str; 6] =
    ["-nologo", "-optimize+", "-unsafe+", "-warn:0", "-debug:embedded", "-fullpaths"];

/// What a project imports into every file.
const IMPLICIT_USINGS: &str = "global using System; global using System.Collections.Generic; \
    global using System.IO; global using System.Linq; global using System.Threading; \
    global using System.Threading.Tasks;";

const VARIABLES: [(&str, &str); 3] = [
    // Or each process opens a socket and two pipes in the working folder.
    ("DOTNET_EnableDiagnostics", "0"),
    // It would map a file larger than a program may write.
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
];

fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let tool = job.tool.clone();
    let (_, sdk) = newest(job, &tool, "--list-sdks", "")?;
    let (version, framework) = newest(job, &tool, "--list-runtimes", FRAMEWORK)?;
    let variables = VARIABLES.map(|(name, value)| (name, OsString::from(value)));

    let out = job.dir.folder().join("out");
    let assembly = out.join("main.dll");
    let defines = job.options.macros.iter().map(|name| joined("-define:", name));
    let flags = words![..COMPILER_FLAGS, ..defines, ..job.flags];
    let key = Key::new().and_words(&words![&sdk, &framework, job.source.original(), ..&flags]);
    cache::fill(&out, &key.and(job.source.bytes()), || {
        // The directive makes errors and stack traces name the user's file.
        let text =
            format!("#line 1 \"{}\"\n{}", job.source.original().display(), job.source.text());
        let command = words![
            &tool,
            sdk.join("Roslyn/bincore/csc.dll"),
            ..flags,
            ..references(&framework)?,
            joined("-out:", &assembly),
            job.dir.write("Usings.cs", IMPLICIT_USINGS)?,
            job.dir.write("Main.cs", &text)?,
        ];
        job.dir.run_with(&command, &variables)?;
        let framework = format!(r#"{{"name": "{FRAMEWORK}", "version": "{version}"}}"#);
        let config = format!(r#"{{"runtimeOptions": {{"framework": {framework}}}}}"#);
        fs::write(out.join("main.runtimeconfig.json"), config)?;
        Ok(Vec::new())
    })?;

    let heap_bytes = Runtime::DotNet.heap_mb(job.options).max(32).saturating_mul(1 << 20);
    let heap = ("DOTNET_GCHeapHardLimit", format!("{heap_bytes:#x}").into());
    let environment = variables.into_iter().chain([heap]).map(|(name, value)| (name, Some(value)));
    let invocation = Invocation {
        command: words![tool, assembly],
        environment: environment.collect(),
        ..Invocation::default()
    };
    Ok(Recipe { language: CSHARP.name, runtime: Runtime::DotNet, invocation })
}

/// The version and the folder in the last of the lines `NAME VERSION [PARENT]` that `flag` lists.
fn newest(
    job: &Job<'_>,
    dotnet: &Path,
    flag: &str,
    name: &str,
) -> Result<(String, PathBuf), BuildError> {
    let listing = job.dir.query(&words![dotnet, flag])?.stdout;
    let parse = |line: &str| {
        let (version, parent) =
            line.strip_prefix(name)?.trim().strip_suffix(']')?.split_once(" [")?;
        Some((version.to_owned(), Path::new(parent).join(version)))
    };
    String::from_utf8_lossy(&listing).lines().rev().find_map(parse).ok_or_else(|| {
        let error = Error::new(message!(
            "`dotnet {flag}` lists nothing that C# can use",
            "`dotnet {flag}` 목록에 C#이 쓸 수 있는 것이 없습니다"
        ));
        error
            .with_help(message!(
                "install the .NET SDK, version 6 or later",
                ".NET SDK 6 이상을 설치하세요"
            ))
            .into()
    })
}

fn references(framework: &Path) -> Result<Vec<OsString>, BuildError> {
    let files = fs::read_dir(framework)?.flatten().map(|file| file.path());
    // On Windows the runtime's native code is in such files too, and the compiler refuses those.
    let libraries = files.filter(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_managed = MANAGED_LIBRARIES.iter().any(|start| name.starts_with(start));
        is_managed && name.ends_with(".dll") && !name.contains(".Native.")
    });
    Ok(libraries.map(|library| joined("-reference:", library)).collect())
}
