use twotone_statement::*;
fn main() {
    let (mut ok, mut n) = (0, 0);
    let all = std::env::args().nth(1).is_some();
    for f in std::io::stdin().lines() {
        let f = f.unwrap();
        n += 1;
        let t = std::fs::read_to_string(&f).unwrap();
        let id = f.rsplit('/').nth(1).unwrap().split('.').next().unwrap().to_owned();
        match FunctionStatement::read(&t, Markup::Markdown) {
            Ok(Some(s)) => {
                if s.unread.is_empty() {
                    ok += 1
                } else {
                    println!(
                        "{id} {}",
                        s.unread
                            .iter()
                            .take(3)
                            .map(|l| l.chars().take(80).collect::<String>())
                            .collect::<Vec<_>>()
                            .join(" ¶ ")
                    )
                }
                if all {
                    println!("{}", s.format.map(|f| f.0).unwrap_or_default())
                }
            }
            Ok(None) => println!("{id} NONE"),
            Err(e) => println!("{id} ERR {}", &e.message()[..25]),
        }
    }
    println!("full {ok} of {n}");
}
