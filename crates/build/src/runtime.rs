//! The extra time and memory that judges give to slow languages.

use std::path::Path;
use std::time::Duration;

use twotone_exec::Limits;

use crate::{Options, Profile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runtime {
    /// C or C++, built here from a source.
    Native,
    Rust,
    /// Any other executable, as it is.
    Unknown,
    Go,
    CPython,
    PyPy,
    Jvm,
    DotNet,
    Node,
}

impl Runtime {
    /// Goes by the name of the executable, as in `python3.12`.
    pub(crate) fn of_executable(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".exe");
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "python" | "py" => Self::CPython,
            "pypy" => Self::PyPy,
            "java" => Self::Jvm,
            "node" | "nodejs" => Self::Node,
            _ => Self::Unknown,
        }
    }

    pub(crate) fn is_native(self) -> bool {
        matches!(self, Self::Native | Self::Rust)
    }

    /// About how many times as long as in C a loop takes.
    pub(crate) fn slowness(self) -> f64 {
        match self {
            Self::Native | Self::Rust | Self::Unknown => 1.0,
            Self::Go => 1.5,
            Self::Jvm | Self::DotNet | Self::Node | Self::PyPy => 3.0,
            Self::CPython => 25.0,
        }
    }

    /// The limits that the judge sets for the language. The extras are those in testcase.ac's
    /// `executionlimits.go`.
    pub(crate) fn allow(self, options: &Options) -> Limits {
        let (Limits { time, memory_mb }, allowance) = (options.limits, options.allowance);
        if self.is_native() && options.profile == Profile::Checked {
            // Sanitizers are several times slower, and hold freed memory back.
            return Limits { time: time.saturating_mul(10), memory_mb: 3 * memory_mb + 512 };
        }
        let ((time_factor, extra_seconds), (memory_factor, extra_mb)) = match self {
            Self::Native | Self::Unknown => ((1, 0), (1, 0)),
            Self::Rust => ((1, 0), (1, 16)),
            Self::Go => ((1, 2), (1, 512)),
            Self::Jvm | Self::DotNet => ((2, 1), (2, 16)),
            Self::CPython => ((3, 2), (2, 32)),
            Self::PyPy => ((3, 2), (2, 128)),
            Self::Node => ((3, 2), (2, 0)),
        };
        let more_time =
            time.saturating_mul(time_factor).saturating_add(Duration::from_secs(extra_seconds));
        let more_memory = memory_mb.saturating_mul(memory_factor).saturating_add(extra_mb);
        Limits {
            time: if allowance.extra_time { more_time } else { time },
            memory_mb: if allowance.extra_memory { more_memory } else { memory_mb },
        }
    }

    /// What the whole process is held to. Where the heap is managed, the limit is the heap's size,
    /// and the runtime itself needs room beside that.
    pub(crate) fn with_own_room(self, limits: Limits) -> Limits {
        let own_mb = match self {
            // The collector's tables grow with the heap.
            Self::Jvm => 128 + limits.memory_mb / 8,
            Self::DotNet | Self::Node => 128,
            _ => 0,
        };
        Limits { memory_mb: limits.memory_mb.saturating_add(own_mb), ..limits }
    }

    /// The size of its managed heap.
    pub(crate) fn heap_mb(self, options: &Options) -> u64 {
        self.allow(options).memory_mb
    }

    /// The heap of a resident server. A case that needs more runs cold.
    pub(crate) fn resident_heap_mb(self, options: &Options) -> u64 {
        self.heap_mb(options).min(128)
    }

    pub(crate) fn reports_full_heap(self, stderr: &[u8]) -> bool {
        let messages: &[&str] = match self {
            Self::Native | Self::Rust | Self::Unknown => &[
                "instance of 'std::bad_alloc'",
                "instance of 'std::bad_array_new_length'",
                "of type std::bad_alloc",
                "memory allocation of ",
                "AddressSanitizer: allocator is out of memory",
                "AddressSanitizer: out of memory",
                "AddressSanitizer: requested allocation size",
            ],
            Self::CPython | Self::PyPy => &["\nMemoryError", "_ArrayMemoryError: "],
            Self::Go => &["fatal error: runtime: out of memory", "fatal error: out of memory"],
            Self::DotNet => &["System.OutOfMemoryException", "Out of memory."],
            Self::Jvm => &["java.lang.OutOfMemoryError"],
            Self::Node => &["JavaScript heap out of memory", "Array buffer allocation failed"],
        };
        let stderr = String::from_utf8_lossy(stderr);
        messages.iter().any(|message| stderr.contains(message))
    }
}
