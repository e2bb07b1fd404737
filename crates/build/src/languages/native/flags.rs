//! The command lines of the compilers.

use std::ffi::OsString;

use twotone_exec::os;

use super::{Compilation, Driver, Linking};
use crate::Profile;
use crate::words::{joined, words};

impl Compilation<'_> {
    /// The command that builds the executable, and prints a Makefile rule for it.
    pub(super) fn command(
        &self,
        dialect: Option<&str>,
        linking: Linking,
        header: &[OsString],
    ) -> Vec<OsString> {
        let flags = match self.driver {
            Driver::Gcc(language) => self.gcc_flags(language, linking),
            Driver::Rustc => self.rustc_flags(linking),
        };
        words![&self.compiler, "-o", &self.executable, ..dialect, ..header, ..flags]
    }

    /// The flags that decide what code comes of a source.
    pub(super) fn gcc_code_flags(&self) -> Vec<OsString> {
        let is_alone = self.job.options.other_sources.is_empty() && self.job.flags.is_empty();
        let profile: &[&str] = match self.job.options.profile {
            Profile::Judge => &["-O2"],
            Profile::Quick => &["-O0"],
            Profile::Helper if self.is_gcc() && is_alone => &["-O1", "-fwhole-program"],
            Profile::Helper => &["-O1"],
            Profile::Checked => &[
                "-O0",
                "-g",
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all",
                "-D_GLIBCXX_ASSERTIONS",
                "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
            ],
        };
        words![
            ..profile,
            ..os::C_FLAGS,
            ..match self.driver {
                Driver::Gcc(language) => self.family.lenient_flags(language),
                Driver::Rustc => &[],
            },
            ..self.job.options.macros.iter().map(|name| joined("-D", name))
        ]
    }

    pub(super) fn testlib_flag(&self) -> Option<OsString> {
        Some(joined("-I", self.job.options.testlib.as_ref()?.parent()?))
    }

    /// The command that prints the sources as the compiler proper would get them.
    pub(super) fn preprocessing_command(&self, dialect: Option<&str>) -> Vec<OsString> {
        let Driver::Gcc(language) = self.driver else { return Vec::new() };
        let flags = words![..dialect, ..self.gcc_code_flags(), ..self.search_flags()];
        words![&self.compiler, "-E", "-P", ..flags, ..self.sources(language, false)]
    }

    fn search_flags(&self) -> Vec<OsString> {
        let source = &self.job.source;
        words![
            ..self.testlib_flag(),
            ..&self.own_headers,
            ..source.is_copied().then(|| joined("-iquote", source.folder())),
        ]
    }

    /// The sources, and the user's flags, which follow all others.
    fn sources(&self, language: &str, with_server: bool) -> Vec<OsString> {
        words![
            ..["-x", language],
            ..with_server.then_some(&self.fork_server),
            self.job.source.path(),
            ..&self.job.options.other_sources,
            // Or a library would be read as a source. Clang objects to it with no file after it.
            ..self.files_in_flags().take(1).flat_map(|_| ["-x", "none"]),
            ..self.job.flags,
        ]
    }

    fn gcc_flags(&self, language: &str, linking: Linking) -> Vec<OsString> {
        // Few of the others point at a fault, and they would crowd a compile error.
        let warns = self.job.options.profile == Profile::Judge && !self.has_flag("-Werror");
        words![
            ..self.gcc_code_flags(),
            ..if warns { &["-Wuninitialized", "-Wformat"][..] } else { &[] },
            ..self.search_flags(),
            // Not -MMD, which leaves out what -isystem and the search paths find.
            ..["-MD", "-MF", "-"],
            ..os::stack_link_flag(self.job.options.limits.memory_mb),
            ..(linking == Linking::Static).then_some("-static"),
            ..self.sources(language, linking.has_server()),
            ..os::C_LIBRARIES,
        ]
    }

    fn rustc_flags(&self, linking: Linking) -> Vec<OsString> {
        // The linker is the C compiler, which compiles a source that it is given. The server then
        // comes after the libraries, and needs more of the C library than `std` has taken.
        let server = match linking {
            _ if !linking.has_server() => Vec::new(),
            Linking::Static => words!["-O2", &self.fork_server, "-Wl,-Bstatic", "-lc"],
            _ => words!["-O2", &self.fork_server],
        };
        let for_linker = words![..server, ..os::stack_link_flag(self.job.options.limits.memory_mb)];
        words![
            ..["--crate-name=main", "--emit=link,dep-info=-", "--cap-lints=allow"],
            ..match self.job.options.profile {
                Profile::Judge => ["-Copt-level=3", "-Cstrip=debuginfo"],
                Profile::Quick | Profile::Helper => ["-Copt-level=1", "-Cstrip=debuginfo"],
                Profile::Checked => ["-Copt-level=1", "-Cdebug-assertions=on"],
            },
            ..(linking == Linking::Static).then_some("-Ctarget-feature=+crt-static"),
            ..for_linker.iter().map(|argument| joined("-Clink-arg=", argument)),
            ..self.job.flags,
            self.job.source.path(),
        ]
    }
}
