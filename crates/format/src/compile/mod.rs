//! Turns a parsed description into a [`Schema`], and refuses one that cannot work.

mod declare;
mod implied;
mod layout;
mod lines;
mod members;
mod names;
mod numerals;
mod ranges;
mod rules;
mod state;
mod steps;
mod strings;
mod subscripts;
mod terms;
mod totals;
mod variables;

use twotone_text::Result;

use crate::schema::Schema;
use crate::syntax::Block;
use state::Compiler;

pub(crate) fn compile(source: &str, root: &Block) -> Result<Schema> {
    let schema = Schema { source: source.to_owned(), ..Schema::default() };
    let mut compiler = Compiler { schema, ..Compiler::default() };
    for (scope, rule) in compiler.layout(root)? {
        compiler.rule(scope, rule)?;
    }
    let mut schema = compiler.schema;
    members::add_limits(&mut schema);
    implied::add(&mut schema);
    ranges::derive(&mut schema)?;
    steps::add(&mut schema);
    Ok(schema)
}
