//! A built program.

use std::path::PathBuf;

use twotone_exec::{
    Conversation, Ending, Interrupt, Invocation, Limits, Pool, Request, Run, converse, os,
};
use twotone_text::Result;

use crate::access::Access;
use crate::build_dir::BuildDir;
use crate::driver::{separate_result, unsupported, with_driver};
use crate::job::{Job, Recipe};
use crate::languages::{Language, command, native};
use crate::runtime::Runtime;
use crate::source::Source;
use crate::tools::{find, split};
use crate::{BuildError, Options, Spec};

/// A program that is ready to run, from any number of threads at once.
pub struct Program {
    // First, so that the workers end before the files that they run are removed.
    pool: Pool,
    language: &'static str,
    runtime: Runtime,
    limits: Limits,
    is_function: bool,
    /// For a source file: that file, and the folder that holds what was built from it.
    origin: Option<(Source, BuildDir)>,
}

impl Program {
    /// Compiles a program or takes it from the cache.
    pub fn build(
        spec: &Spec,
        options: &Options,
        interrupt: &Interrupt,
    ) -> Result<Self, BuildError> {
        Self::build_unless(spec, options, interrupt, interrupt)
    }

    /// As [`Self::build`], where `cancel` ends the build and `interrupt` ends the runs.
    pub fn build_unless(
        spec: &Spec,
        options: &Options,
        cancel: &Interrupt,
        interrupt: &Interrupt,
    ) -> Result<Self, BuildError> {
        let new = |recipe, origin| Self::new(recipe, origin, options, interrupt);
        let is_source = matches!(spec, Spec::File { path, .. } if crate::is_source(path));
        if options.signature.is_some() && !is_source {
            return Err(unsupported().into());
        }
        let (path, tool, flags) = match spec {
            Spec::Command(line) => return Ok(new(command::typed(line)?, None)),
            Spec::File { path, tool, flags } => (path, tool.as_deref(), flags.as_deref()),
        };
        let flags = &split(flags.unwrap_or_default())?;
        let Some(language) = Language::of(path) else {
            return Ok(new(command::executable(path, tool, flags)?, None));
        };
        let mut source = Source::read(path)?;
        let dir = BuildDir::new(Access::new(options, Some(source.original())), cancel)?;
        if let Some(signature) = &options.signature {
            let text = with_driver(&source.text(), source.original(), signature);
            source
                .replace_text(text.map_err(|error| error.in_file(path.display()))?, dir.folder())?;
        }
        match (language.build)(&mut Job {
            language: language.name,
            source: &mut source,
            dir: &dir,
            tool: tool.map_or_else(|| language.find_tool(), find)?,
            flags,
            options,
        }) {
            Ok(recipe) => Ok(new(recipe, Some((source, dir)))),
            Err(BuildError::Compile(message)) => {
                Err(BuildError::Compile(source.with_original_name(&message)))
            }
            Err(other) => Err(other),
        }
    }

    fn new(
        recipe: Recipe,
        origin: Option<(Source, BuildDir)>,
        options: &Options,
        interrupt: &Interrupt,
    ) -> Self {
        let Recipe { language, runtime, invocation } = recipe;
        let (invocation, limits) = (invocation.with_files(&options.files), runtime.allow(options));
        let source = origin.as_ref().map(|(source, _)| source.original());
        let confinement = Access::new(options, source).map(|access| {
            let mut confinement = access.confinement([invocation.command[0].as_ref()]);
            let files = invocation.command.iter().map(PathBuf::from).filter(|word| word.is_file());
            confinement.readable.extend(files.filter_map(|file| std::path::absolute(file).ok()));
            confinement.readable.extend(origin.as_ref().map(|(_, dir)| dir.folder().into()));
            confinement.listable.extend(source.and_then(|source| access.module_folder(source)));
            confinement
        });
        // A checked build keeps the problem's stack, which then overflows before its memory is full.
        let own_limits = if runtime.is_native() { options.limits } else { limits };
        let stack_mb = own_limits.memory_mb.clamp(8, os::MAX_STACK_MB.max(8));
        let invocation = Invocation {
            limits: runtime.with_own_room(limits),
            stack_mb,
            output_cap: options.allowance.output,
            stderr_bytes: options.stderr_bytes,
            confinement,
            ..invocation
        };
        tracing::debug!(command = ?invocation.command, ?limits, "built");
        let (pool, is_function) = (Pool::new(invocation, interrupt), options.signature.is_some());
        Self { pool, language, runtime, limits, is_function, origin }
    }

    /// The name of the language, such as "C++", or else "executable" or "command".
    pub fn language(&self) -> &'static str {
        self.language
    }

    /// About how many times as long as in C a loop takes in its language.
    pub fn slowness(&self) -> f64 {
        self.runtime.slowness()
    }

    /// The problem's limits, with the extra that the judge gives the language.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The limits that it would get under other options.
    pub fn limits_under(&self, options: &Options) -> Limits {
        self.runtime.allow(options)
    }

    /// What the compiler of C, C++ or Rust said.
    pub fn warnings(&self) -> String {
        self.origin.as_ref().map(|(_, dir)| native::warnings(dir.folder())).unwrap_or_default()
    }

    pub fn can_start_warm(&self) -> bool {
        self.pool.can_start_warm()
    }

    /// Whether a profile makes any difference to it.
    pub fn is_native(&self) -> bool {
        self.runtime.is_native()
    }

    pub fn is_cpython(&self) -> bool {
        self.runtime == Runtime::CPython
    }

    /// As [`Pool::run`], and takes note of what the language's runtime says.
    pub fn run(&self, request: &Request<'_>) -> Result<Run> {
        self.pool.run(request).map(|run| self.interpret(run))
    }

    /// As [`converse`].
    pub fn converse(
        &self,
        request: &Request<'_>,
        partner: (&Self, &Request<'_>),
        accepts: i32,
    ) -> Result<Conversation> {
        let talk = converse((&self.pool, request), (&partner.0.pool, partner.1), accepts)?;
        Ok(Conversation { program: self.interpret(talk.program), ..talk })
    }

    fn interpret(&self, mut run: Run) -> Run {
        if let Some((source, _)) = self.origin.as_ref().filter(|(source, _)| source.is_copied()) {
            run.stderr = source.with_original_name(&String::from_utf8_lossy(&run.stderr)).into();
        }
        let ended_by_itself = matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_));
        if ended_by_itself && self.runtime.reports_full_heap(&run.stderr) {
            run.ending = Ending::MemoryLimit;
        }
        if self.is_function {
            separate_result(&mut run);
        }
        run
    }
}
