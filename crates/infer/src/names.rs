//! Names for the variables of a layout.

use crate::domain::Domain;
use crate::layout::{Layout, ROOT, Role, VarId};

/// The language's own words, and the subscripts that rules use.
const RESERVED: &str = "i j as in on or EOF abs count distinct either gcd graph len max min prime \
                        sorted sum times until where";

/// Names each variable as the validator does if `suggested` has one name for each, or by its role.
pub(crate) fn assign(layout: &mut Layout, domains: &[Domain], suggested: &[&str]) {
    let is_read = |var: &VarId| layout.vars[*var].role != Role::Passes;
    let read = Vec::from_iter((0..domains.len()).filter(is_read));
    if read.len() == suggested.len() {
        for (var, name) in read.into_iter().zip(suggested) {
            // The language would take `A_i` for an element of `A`.
            let name =
                ["_i", "_j", "_ij"].iter().fold(*name, |name, end| name.trim_end_matches(end));
            let name = name.split('[').next().unwrap_or(name).replace('_', "");
            if is_free(layout, &name) {
                layout.vars[var].name = name;
            }
        }
    }
    for (var, domain) in domains.iter().enumerate() {
        if layout.vars[var].name.is_empty() {
            let usual = usual_names(layout, var, domain).split(' ').map(str::to_owned);
            let mut names = usual.chain((1..).map(|number| format!("x{number}")));
            layout.vars[var].name = names.find(|name| is_free(layout, name)).unwrap_or_default();
        }
    }
}

fn usual_names(layout: &Layout, var: VarId, domain: &Domain) -> &'static str {
    let about = &layout.vars[var];
    match about.role {
        Role::Passes => "cases",
        Role::List(_) => "A B C D E F",
        Role::Sized(_) if about.block != ROOT => "row S U W",
        _ if !domain.is_number() => "S U W",
        _ if layout.counts_tests(var) => "T",
        _ if layout.is_size(var) || var == 0 && layout.is_size(1) => "N M Q K L",
        _ if about.block == ROOT => "X Y Z P R V",
        _ => "a b c d e f g h p q r s",
    }
}

fn is_free(layout: &Layout, name: &str) -> bool {
    let is_pass = name.strip_prefix('i').is_some_and(|rest| rest.parse::<usize>().is_ok());
    name.len() <= 16
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric())
        && !is_pass
        && !RESERVED.split(' ').any(|word| word == name)
        && layout.vars.iter().all(|var| var.name != name)
}
