//! Every way to finish one line, marks included, without listing the ways.

use std::array;

use crate::Colour;
use crate::puzzle::Relation;
use crate::puzzle::mark::Links;
use crate::puzzle::strip::{COLOURS, Strip};

/// For each colour of a cell and each length of its run so far, 1 or 2, a bit set of the numbers
/// of white cells up to there.
type States = [[u64; 2]; 2];

/// For each colour, the cells that have it in some filling of the line. None, if it has no filling.
pub(super) fn possible_cells(strip: Strip, links: Links) -> [u64; 2] {
    let last = strip.len() - 1;
    let admits = |at: usize, colour: Colour| strip.cells(!colour) >> at & 1 == 0;
    // Whether the cells at `at` and `at + 1` may stand in this relation.
    let may_be = |at: usize, relation: Relation| links.of(relation.opposite()) >> at & 1 == 0;
    let only_if = |condition: bool, counts: u64| if condition { counts } else { 0 };

    let mut reached = [States::default(); 64];
    reached[0] = COLOURS.map(|colour| [only_if(admits(0, colour), 1 << colour as u32), 0]);
    for at in 0..last {
        let before = reached[at];
        reached[at + 1] = COLOURS.map(|colour| {
            let [other, same] = [before[!colour as usize], before[colour as usize]];
            let starts = only_if(may_be(at, Relation::Different), other[0] | other[1]);
            let extends = only_if(may_be(at, Relation::Same), same[0]);
            [starts, extends].map(|counts| only_if(admits(at + 1, colour), counts << colour as u32))
        });
    }

    let mut possible = [0; 2];
    let mut wanted: States = [[1 << (strip.len() / 2); 2]; 2];
    for at in (0..=last).rev() {
        let live: States =
            array::from_fn(|side| array::from_fn(|run| reached[at][side][run] & wanted[side][run]));
        for side in 0..2 {
            possible[side] |= u64::from(live[side] != [0, 0]) << at;
        }
        let Some(before) = at.checked_sub(1) else { break };
        wanted = [0, 1].map(|side| {
            let ends =
                only_if(may_be(before, Relation::Different), live[1 - side][0] >> (1 - side));
            let goes_on = only_if(may_be(before, Relation::Same), live[side][1] >> side);
            [ends | goes_on, ends]
        });
    }
    possible
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::puzzle::strip::threes;

    fn random_strip(length: usize, random: &mut Pcg64Mcg) -> Strip {
        let mut strip = Strip::new(length);
        let (density, bias) = (random.random_range(0.0..0.5), random.random_range(0.1..0.9));
        for at in 0..length {
            if random.random_bool(density) {
                strip.paint(1 << at, random.random_bool(bias).into());
            }
        }
        strip
    }

    /// Applies pairs and gaps to the end. `None` if that makes three alike.
    fn without_open_threes(mut strip: Strip) -> Option<Strip> {
        for colour in COLOURS.repeat(strip.len()) {
            let barred = strip.beside_pairs(colour) | strip.between(colour);
            strip.paint(barred & strip.empty(), !colour);
        }
        COLOURS.iter().all(|&colour| threes(strip.cells(colour)) == 0).then_some(strip)
    }

    #[test]
    fn agrees_with_listing_the_fillings() {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        for length in [2, 4, 6, 8, 10].repeat(500) {
            let strip = random_strip(length, &mut random);
            let mut links = Links::default();
            for relation in Relation::BOTH.repeat(2) {
                links.toggle(random.random_range(0..length - 1), relation, random.random());
            }
            let mut expected = [0; 2];
            for white in 0..1_u64 << length {
                let black = Strip::new(length).empty() & !white;
                let changes = white ^ white >> 1;
                let faults = threes(white)
                    | threes(black)
                    | white & strip.cells(Colour::Black)
                    | black & strip.cells(Colour::White)
                    | changes & links.of(Relation::Same)
                    | !changes & links.of(Relation::Different);
                if faults == 0 && white.count_ones() == black.count_ones() {
                    expected = [expected[0] | black, expected[1] | white];
                }
            }
            assert_eq!(possible_cells(strip, links), expected, "{strip:?} {links:?}");
        }
    }

    #[test]
    fn the_greedy_walk_finds_the_same_cells_and_proves_its_failures() {
        let mut random = Pcg64Mcg::seed_from_u64(2);
        let possible = |strip| possible_cells(strip, Links::default());
        for length in (2..=64).step_by(2).cycle().take(40_000) {
            let start = random_strip(length, &mut random);
            let Some(mut strip) = without_open_threes(start) else { continue };
            loop {
                match strip.unaffordable() {
                    Ok([0, 0]) => {
                        let open = COLOURS.map(|colour| strip.cells(colour) | strip.empty());
                        break assert_eq!(possible(start), open, "{start:?}");
                    }
                    Ok([black, white]) => {
                        strip.paint(black, Colour::White);
                        strip.paint(white, Colour::Black);
                        strip = without_open_threes(strip).expect("the line has a filling");
                    }
                    Err(colour) => {
                        let granted = random.random::<u64>() & random.random::<u64>();
                        let alone = strip.overspending(colour, 0);
                        let helped = strip.overspending(colour, granted);
                        assert!(helped.count_ones() <= alone.count_ones());
                        for proof in [alone, helped | granted] {
                            let mut cited = strip;
                            cited.erase(!proof);
                            assert_eq!([possible(start), possible(cited)], [[0, 0]; 2]);
                        }
                        break;
                    }
                }
            }
        }
    }
}
