//! The 1,680 ways to share the nine digits among the three columns, or rows, of a box.

use std::sync::LazyLock;

use itertools::iproduct;

use super::{ALL_DIGITS, Mask};

/// Three disjoint sets of three digits, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Partition(u16);

/// How many sets of three digits there are.
const TRIPLES: usize = 84;

struct Table {
    parts: Vec<[Mask; 3]>,
    /// The place of each set of three among all such sets.
    ranks: [u8; 1 << 9],
    /// By the ranks of the first two parts.
    partitions: Vec<Partition>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let triples: Vec<Mask> = (0..=ALL_DIGITS).filter(|set| set.count_ones() == 3).collect();
    let partitions = vec![Partition(0); TRIPLES * TRIPLES];
    let mut table = Table { parts: Vec::new(), ranks: [0; 1 << 9], partitions };
    triples.iter().zip(0..).for_each(|(&set, rank)| table.ranks[usize::from(set)] = rank);
    for (place, (&first, &second)) in iproduct!(&triples, &triples).enumerate() {
        if first & second == 0 {
            table.partitions[place] = Partition(table.parts.len() as u16);
            table.parts.push([first, second, ALL_DIGITS ^ first ^ second]);
        }
    }
    table
});

static COMPLETIONS: LazyLock<Vec<Vec<[Partition; 2]>>> =
    LazyLock::new(|| Partition::all().map(Partition::list_completions).collect());

impl Partition {
    pub const COUNT: usize = 1680;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    /// The parts must share out the nine digits.
    #[inline]
    pub fn new([first, second, _]: [Mask; 3]) -> Self {
        let table = &*TABLE;
        let rank = |set: Mask| usize::from(table.ranks[usize::from(set)]);
        table.partitions[rank(first) * TRIPLES + rank(second)]
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn parts(self) -> [Mask; 3] {
        TABLE.parts[self.index()]
    }

    /// The 56 pairs of partitions for the other two boxes that give each line all nine digits.
    #[inline]
    pub fn completions(self) -> &'static [[Self; 2]] {
        &COMPLETIONS[self.index()]
    }

    /// In the second box, equally many digits of each line move one line back, and the rest one on.
    fn list_completions(self) -> Vec<[Self; 2]> {
        let own @ [a, b, c] = self.parts();
        let mut completions = Vec::with_capacity(56);
        for size in 0..=3 {
            let [xs, ys, zs] = own.map(|part| subsets(part, size));
            for (x, y, z) in iproduct!(xs, ys, zs) {
                let second = [y | (c ^ z), z | (a ^ x), x | (b ^ y)];
                let third = [0, 1, 2].map(|line| ALL_DIGITS ^ own[line] ^ second[line]);
                completions.push([second, third].map(Self::new));
            }
        }
        completions
    }
}

/// The subsets with `size` digits of a set of three.
fn subsets(set: Mask, size: usize) -> impl Iterator<Item = Mask> + Clone {
    let [a, b, c] = super::split(set);
    let by_size = [[0; 3], [a, b, c], [a | b, a | c, b | c], [set; 3]];
    by_size[size].into_iter().take([1, 3, 3, 1][size])
}
