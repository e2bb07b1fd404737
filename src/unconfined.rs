//! The consent that other people's programs need, on a system that cannot confine them.

use std::env;

use twotone_exec::os;
use twotone_search::Note;
use twotone_text::{Error, Result, message};

#[derive(Debug, clap::Args)]
pub(crate) struct Unconfined {
    /// Run the programs even where they cannot be confined, with all your rights
    #[arg(long)]
    unconfined: bool,
}

impl Unconfined {
    /// Fails if the programs would run unconfined without consent. With it, returns the note for
    /// the report.
    pub(crate) fn require(&self) -> Result<Option<Note>> {
        if os::can_confine() {
            return Ok(None);
        }
        if self.unconfined || env::var_os("TWOTONE_UNCONFINED").is_some_and(|it| it == "1") {
            return Ok(Some(Note::NotConfined));
        }
        Err(Error::new(message!(
            "this system cannot confine programs, so they could read the answers and change your \
             files",
            "이 시스템에서는 프로그램을 격리할 수 없어, 프로그램이 정답을 읽거나 내 파일을 바꿀 수 \
             있습니다"
        ))
        .with_help(message!(
            "use Linux 5.13 or later, as in WSL or a virtual machine, or add --unconfined if you \
             trust every program",
            "WSL이나 가상 머신 등에서 Linux 5.13 이상을 쓰거나, 모든 프로그램을 믿을 수 있다면 \
             --unconfined를 붙이세요"
        )))
    }
}
