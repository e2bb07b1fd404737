//! The flag that Ctrl-C raises.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request to stop, shared by all its clones.
///
/// Builds and runs notice it within milliseconds, and end every process that they started.
#[derive(Clone, Debug, Default)]
pub struct Interrupt {
    pub(crate) flag: Arc<AtomicBool>,
    parent: Option<Arc<Self>>,
}

impl Interrupt {
    /// One that is raised with this one, and that can also be raised alone.
    pub fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    pub fn raise(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|it| it.is_raised())
    }
}
