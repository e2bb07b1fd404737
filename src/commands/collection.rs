//! `twotone collection`.

use serde::Serialize;
use twotone_exec::os;
use twotone_problem::collection::{Collection, Store};
use twotone_text::{Lang, Result, thousands};

use crate::console::Console;
use crate::draw::Screen;
use crate::report::Report;
use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
#[command(
    after_help = "Example:\n  twotone collection add https://github.com/testcase-ac/testcase-ac"
)]
pub(crate) enum Command {
    /// Clone a git repository of problems, or use a folder of them where it is
    Add {
        /// A git URL or a folder
        source: String,
        /// What to call it [default: the last part of SOURCE]
        #[arg(long)]
        name: Option<String>,
    },
    /// Show the collections
    List,
    /// Fetch each repository again, and look through each folder again
    Update {
        /// Just this one
        name: Option<String>,
    },
    /// Forget a collection, and delete its clone. A folder of yours stays
    Remove {
        /// As `list` shows it
        name: String,
    },
}

/// The collections as they are after the command.
#[derive(Serialize)]
struct Collections {
    collections: Vec<Summary>,
}

#[derive(Serialize)]
struct Summary {
    name: String,
    source: String,
    problems: usize,
}

pub(crate) fn run(command: &Command, console: &Console) -> Result<Status> {
    let (store, interrupt) = (Store::locate()?, &console.interrupt);
    os::raise_on_signals(interrupt)?;
    match command {
        Command::Add { source, name } => {
            store.add(source, name.as_deref(), interrupt)?;
            console.draw_on_stderr(|screen| screen.paragraph(what_trust_means(console.lang)));
        }
        Command::List => {}
        Command::Update { name: Some(name) } => store.update(name, interrupt)?,
        Command::Update { name: None } => {
            store.list()?.iter().try_for_each(|it| store.update(&it.name, interrupt))?
        }
        Command::Remove { name } => store.remove(name)?,
    }
    let summary = |Collection { name, source, problems, .. }| Summary {
        name,
        source,
        problems: problems.len(),
    };
    console
        .report(&Collections { collections: store.list()?.into_iter().map(summary).collect() })?;
    Ok(Status::Done)
}

fn what_trust_means(lang: Lang) -> &'static str {
    if os::can_confine() {
        lang.pick(
            "Testing on a collection's problem runs that problem's programs. They are confined: they \
             cannot read or change your files, or use the network.",
            "컬렉션의 문제로 테스트하면 그 문제의 프로그램이 실행됩니다. 격리되므로 내 파일을 읽거나 \
             바꿀 수 없고 네트워크도 쓸 수 없습니다.",
        )
    } else {
        lang.pick(
            "Testing on a collection's problem runs that problem's programs, and this system cannot \
             confine them. They can read, change and send your files, and so can those that an \
             update brings. Keep the collection only if you trust everyone who writes to it.",
            "컬렉션의 문제로 테스트하면 그 문제의 프로그램이 실행되는데, 이 시스템에서는 격리할 수 \
             없습니다. 이 프로그램들은 내 파일을 읽고 바꾸고 외부로 보낼 수 있으며, 업데이트로 받는 \
             프로그램도 마찬가지입니다. 컬렉션을 고치는 사람을 모두 믿을 수 있을 때만 쓰세요.",
        )
    }
}

impl Report for Collections {
    fn draw(&self, screen: &mut Screen) {
        let lang = screen.lang;
        if self.collections.is_empty() {
            return screen.paragraph(lang.pick(
                "There is no collection. `twotone collection add SOURCE` adds one.",
                "컬렉션이 없습니다. `twotone collection add 주소`로 추가할 수 있습니다.",
            ));
        }
        let heading =
            lang.pick(["collection", "problems", "source"], ["컬렉션", "문제 수", "출처"]);
        let row = |it: &Summary| [it.name.clone(), thousands(it.problems), it.source.clone()];
        let rows = [heading.map(String::from)].into_iter().chain(self.collections.iter().map(row));
        screen.table(&rows.collect::<Vec<_>>());
        screen.paragraph(lang.pick(
            "`twotone problems --find WORD` finds a problem, and `twotone test NAME PROGRAM` tests on it.",
            "`twotone problems --find 단어`로 문제를 찾고, `twotone test 이름 프로그램`으로 테스트할 수 있습니다.",
        ));
    }
}
