//! Counts the set bits of every column at once.

/// Bit-sliced, carry-save counters: a set bit in any plane of `places[p]` counts `2^p`.
///
/// A place holds up to two planes. A third goes through a full adder, which leaves one plane and
/// sends one on. So a row costs one adder on average, however high the counts grow.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    places: Vec<Place>,
    carry: Vec<u64>,
}

#[derive(Clone, Debug)]
struct Place {
    sum: Vec<u64>,
    /// Empty when nothing waits.
    waiting: Vec<u64>,
}

impl Tally {
    /// Adds `2^place` to each column whose bit is set.
    #[inline(always)]
    pub(super) fn add(&mut self, words: &[u64], place: usize) {
        words.clone_into(&mut self.carry);
        for place in place.. {
            while self.places.len() <= place {
                self.places.push(Place { sum: vec![0; words.len()], waiting: Vec::new() });
            }
            let Place { sum, waiting } = &mut self.places[place];
            if waiting.is_empty() {
                return std::mem::swap(waiting, &mut self.carry);
            }
            for ((sum, &waiting), carry) in sum.iter_mut().zip(&*waiting).zip(&mut self.carry) {
                let odd = *sum ^ waiting;
                (*sum, *carry) = (odd ^ *carry, (*sum & waiting) | (odd & *carry));
            }
            waiting.clear();
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (place, plane) in other.planes() {
            self.add(plane, place);
        }
    }

    pub(super) fn count(&self, column: usize) -> usize {
        let bit = |plane: &[u64]| (plane[column / 64] >> (column % 64) & 1) as usize;
        self.planes().map(|(place, plane)| bit(plane) << place).sum()
    }

    fn planes(&self) -> impl Iterator<Item = (usize, &[u64])> {
        let places = self.places.iter().enumerate();
        places
            .flat_map(|(index, place)| [(index, &place.sum[..]), (index, &place.waiting[..])])
            .filter(|(_, plane)| !plane.is_empty())
    }
}
