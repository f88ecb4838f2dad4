//! Exactly uniform grids of the blank 9×9, without the count that [`Weights`](super::Weights) starts with.
//!
//! Draw one of the 44 [kinds](super::top) of top band in proportion to its grids. Draw the lower
//! bands' column sets by rejection, in proportion to their fillings. Fill the three bands, and
//! shuffle stacks, columns and digits, which reaches every top band of the kind equally often.

use rand::prelude::*;

use crate::engine::Problem;
use crate::engine::bands::{Band, Filling, Fillings, Mask, Partition};
use crate::model::{Classic, Grid, Numbers, Shape};

/// The column sets of the top left box, as three digits for each column.
const LEFT: u32 = 123_456_789;

#[derive(Debug, PartialEq)]
struct Kind {
    /// The column sets of the other two boxes, in one band of the kind.
    boxes: [u32; 2],
    /// The top bands of the kind, up to the left box's column sets and the others' order.
    bands: u64,
    /// The ways to complete one of them.
    completions: u64,
    /// The most completions that share their column sets.
    ceiling: usize,
}

const fn kind(boxes: [u32; 2], bands: u64, completions: u64, ceiling: usize) -> Kind {
    Kind { boxes, bands, completions, ceiling }
}

/// The test below computes this table afresh.
const KINDS: &[Kind] = &[
    kind([123_456_789, 123_456_789], 1_728, 7_802_998_272, 2_985_984),
    kind([123_456_789, 123_457_689], 46_656, 7_383_108_096, 995_328),
    kind([123_456_789, 124_357_689], 93_312, 7_134_027_264, 331_776),
    kind([123_456_789, 124_567_389], 31_104, 7_216_676_352, 331_776),
    kind([123_456_789, 147_258_369], 10_368, 7_004_355_840, 266_256),
    kind([123_457_689, 123_467_589], 62_208, 7_281_460_224, 995_328),
    kind([123_457_689, 123_468_579], 93_312, 7_347_449_088, 746_496),
    kind([123_457_689, 124_356_789], 186_624, 7_119_019_008, 497_664),
    kind([123_457_689, 124_367_589], 186_624, 7_055_428_608, 331_776),
    kind([123_457_689, 124_567_389], 186_624, 7_112_503_296, 331_776),
    kind([123_457_689, 124_358_679], 373_248, 7_038_448_128, 331_776),
    kind([123_457_689, 124_368_579], 1_119_744, 7_108_816_896, 746_496),
    kind([123_457_689, 145_236_789], 93_312, 7_165_813_248, 331_776),
    kind([123_457_689, 145_267_389], 46_656, 7_059_506_688, 331_776),
    kind([123_457_689, 145_268_379], 279_936, 7_065_220_608, 497_664),
    kind([123_457_689, 126_347_589], 373_248, 7_108_789_248, 497_664),
    kind([123_457_689, 126_348_579], 559_872, 7_082_599_680, 497_664),
    kind([123_457_689, 146_258_379], 653_184, 7_004_664_576, 445_824),
    kind([123_457_689, 167_248_359], 139_968, 6_939_424_512, 266_256),
    kind([124_357_689, 134_267_589], 124_416, 6_970_134_528, 331_776),
    kind([124_357_689, 134_567_289], 373_248, 7_064_630_784, 497_664),
    kind([124_357_689, 134_258_679], 124_416, 6_957_469_440, 165_888),
    kind([124_357_689, 134_268_579], 1_119_744, 7_022_836_224, 297_216),
    kind([124_357_689, 125_367_489], 139_968, 7_035_450_624, 266_256),
    kind([124_357_689, 125_368_479], 326_592, 7_008_981_120, 331_776),
    kind([124_357_689, 125_468_379], 513_216, 7_082_759_808, 746_496),
    kind([124_357_689, 135_467_289], 653_184, 7_049_522_304, 497_664),
    kind([124_357_689, 135_268_479], 886_464, 7_018_350_912, 445_824),
    kind([124_357_689, 135_468_279], 1_073_088, 7_053_225_408, 476_928),
    kind([124_357_689, 345_167_289], 279_936, 7_016_806_656, 497_664),
    kind([124_357_689, 345_168_279], 839_808, 7_013_953_152, 445_824),
    kind([124_357_689, 126_457_389], 139_968, 7_091_557_632, 497_664),
    kind([124_357_689, 136_457_289], 326_592, 7_067_023_488, 746_496),
    kind([124_357_689, 136_258_479], 326_592, 6_962_561_280, 297_216),
    kind([124_357_689, 136_458_279], 1_399_680, 6_992_373_312, 445_824),
    kind([124_357_689, 346_157_289], 155_520, 7_010_812_800, 290_304),
    kind([124_357_689, 346_158_279], 1_213_056, 6_946_725_312, 269_568),
    kind([124_357_689, 356_148_279], 295_488, 7_023_539_520, 393_984),
    kind([124_357_689, 167_348_259], 233_280, 6_882_954_624, 266_256),
    kind([124_567_389, 135_468_279], 248_832, 7_033_343_616, 331_776),
    kind([124_567_389, 145_238_679], 222_912, 7_124_405_184, 891_648),
    kind([124_567_389, 356_127_489], 5_184, 7_146_639_360, 331_776),
    kind([124_567_389, 347_158_269], 108_864, 6_919_249_536, 266_256),
    kind([147_258_369, 357_168_249], 8_640, 6_831_977_472, 266_256),
];

/// Draws the solutions of the blank classic puzzle.
pub(crate) struct AnyGrid(());

impl AnyGrid {
    /// `None` unless the puzzle is blank.
    pub fn of(problem: Classic<Problem>) -> Option<Self> {
        problem.marks().is_blank().then_some(Self(()))
    }

    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Grid {
        let kind = KINDS.choose_weighted(rng, Kind::weight).expect("every kind has grids");
        let top = [LEFT, kind.boxes[0], kind.boxes[1]].map(partition);
        let mut numbers = Vec::with_capacity(81);
        loop {
            let below = top.map(|sets| *sets.completions().choose(rng).expect("there are 56"));
            let middle = fillings(below.map(|[middle, _]| middle));
            // This accepts with a chance of middle × bottom / ceiling, often without filling the bottom.
            let needed = rng.random_range(0..kind.ceiling as u32) as usize / middle.iter().len();
            if needed >= Fillings::MAX {
                continue;
            }
            let bottom = fillings(below.map(|[_, bottom]| bottom));
            if needed < bottom.iter().len() {
                let chosen = [&fillings(top), &middle, &bottom].map(|band| band.iter().choose(rng));
                numbers.extend(chosen.into_iter().flatten().flat_map(Filling::numbers));
                return shuffled(&numbers, rng);
            }
        }
    }
}

impl Kind {
    fn weight(&self) -> u64 {
        self.bands * self.completions
    }
}

fn partition(digits: u32) -> Partition {
    let set = |three: u32| [100, 10, 1].iter().map(|ten| 1 << (three / ten % 10 - 1)).sum::<Mask>();
    Partition::new([1_000_000, 1_000, 1].map(|thousand| set(digits / thousand)))
}

fn fillings(boxes: [Partition; 3]) -> Fillings {
    Band::with_columns(boxes).fillings()
}

fn shuffled<R: Rng + ?Sized>(numbers: &[u8], rng: &mut R) -> Grid {
    let (mut stacks, mut labels) = ([[0, 1, 2], [3, 4, 5], [6, 7, 8]], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    stacks.shuffle(rng);
    stacks.iter_mut().for_each(|columns| columns.shuffle(rng));
    labels.shuffle(rng);
    let rows = numbers.chunks(9).flat_map(|row| stacks.as_flattened().iter().map(|&c| row[c]));
    let numbers = rows.map(|number| labels[usize::from(number) - 1]);
    Grid::from_solved(Numbers::collect(Shape::CLASSIC, numbers))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use itertools::{Itertools, iproduct};
    use rand::rngs::ChaCha8Rng;

    use super::super::top::{Pattern, columns_of, pattern, patterns_like};
    use super::*;
    use crate::model::DigitSet;

    /// A band's column sets, and how many others they stand for.
    type Example = ([Partition; 3], u64);

    /// One band of each kind, and each pattern's kind.
    fn classify() -> (Vec<Example>, HashMap<Pattern, usize>) {
        let (mut kinds, mut kind_of) = (Vec::new(), HashMap::new());
        let sorted = Partition::all().filter(|sets| sets.parts().is_sorted()).collect_vec();
        for (&middle, &right) in iproduct!(&sorted, &sorted) {
            let boxes = [partition(LEFT), middle, right];
            let own = pattern(boxes.map(columns_of));
            if !kind_of.contains_key(&own) {
                kind_of.extend(patterns_like(boxes).map(|pattern| (pattern, kinds.len())));
                kinds.push((boxes, 0));
            }
            kinds[kind_of[&own]].1 += 1;
        }
        (kinds, kind_of)
    }

    #[test]
    fn the_table_is_what_counting_gives() {
        let (kinds, kind_of) = classify();
        let counts = kinds.iter().map(|&(boxes, _)| fillings(boxes).iter().len()).collect_vec();
        let digits = |sets: Partition| {
            let digits = sets.parts().map(|set| DigitSet::from_bits(set.into()).iter().join(""));
            digits.concat().parse().unwrap()
        };
        let computed = kinds.iter().zip(&counts).map(|(&(top, alike), &own)| {
            let [a, b, c] = top.map(|sets| {
                sets.completions().iter().map(|pair| pair.map(columns_of)).collect_vec()
            });
            let (sum, max) = iproduct!(&a, &b, &c).fold((0, 0), |(sum, max), (a, b, c)| {
                let count = |band: usize| counts[kind_of[&pattern([a[band], b[band], c[band]])]];
                let product = count(0) * count(1);
                (sum + product as u64, max.max(product))
            });
            kind([digits(top[1]), digits(top[2])], alike * own as u64, sum, max)
        });
        assert_eq!(KINDS, computed.collect_vec());
        let total: u128 = KINDS.iter().map(|kind| u128::from(kind.weight())).sum();
        assert_eq!(total * 1680 * 6 * 6, 6_670_903_752_021_072_936_960);
    }

    /// Only the top band is drawn from the table, yet in a uniform grid all six are alike.
    #[test]
    fn every_band_and_stack_has_each_kind_as_often_as_it_should() {
        const DRAWS: usize = 6000;
        let (kind_of, rng) = (classify().1, &mut ChaCha8Rng::seed_from_u64(1));
        let grids = (0..DRAWS).map(|_| AnyGrid(()).draw(rng)).collect_vec();
        let total: f64 = KINDS.iter().map(|kind| kind.weight() as f64).sum();
        for (band, is_stack) in iproduct!(0..3, [false, true]) {
            let seen = grids.iter().counts_by(|grid| {
                let at = |r: usize, c: usize| if is_stack { grid[c][r] } else { grid[r][c] };
                let set = |c| (0..3).map(|r| 1 << (at(3 * band + r, c) - 1)).sum();
                let boxes = [0, 3, 6].map(|c| Partition::new([c, c + 1, c + 2].map(set)));
                kind_of[&pattern(boxes.map(columns_of))]
            });
            let deviation = |(index, kind): (usize, &Kind)| {
                let expected = DRAWS as f64 * kind.weight() as f64 / total;
                (*seen.get(&index).unwrap_or(&0) as f64 - expected).powi(2) / expected.max(5.0)
            };
            let chi_squared: f64 = KINDS.iter().enumerate().map(deviation).sum();
            assert!(chi_squared < 80.0, "band {band}: {chi_squared} on 43 degrees of freedom");
        }
    }
}
