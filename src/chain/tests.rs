use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use itertools::Itertools;

use super::coroutines::Coroutines;
use super::generators::Generators;
use super::stackful::Stackful;
use super::{
    Block, Chain, Chooser, Driver, Event, Observer, Rescue, Shared, Tuning, driver, relay,
};
use crate::engine::Problem;
use crate::engine::board::{Board, NineBoard, PackingBoard, PlainBoard};
use crate::model::{Classic, Digit, Grid, Index, Puzzle, Shape, UnitsOnly};
use crate::oracle::{Case, flat};
use crate::query::enumerate;
use crate::runtime::simd::on_every_level;
use crate::runtime::{Budget, Step};

/// Logs each event, with the address of the stack that it happened on.
#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<(Event, usize)>>>);

impl Observer for Log {
    #[inline(never)]
    fn observe(&mut self, event: Event, _: &dyn Fn(Index) -> Option<Digit>) {
        let local = 0u8;
        self.0.borrow_mut().push((event, std::hint::black_box(&raw const local).addr()));
    }
}

fn solutions(chain: &mut impl Chain, most: usize) -> Vec<Grid> {
    let (mut block, mut found) = (Block::default(), Vec::new());
    while found.len() < most
        && chain.walk(&mut block, &mut Budget::new()).unwrap() != Step::Finished
    {
        found.extend(std::iter::from_fn(|| block.pop()));
    }
    found
}

type Load<B> = fn(&Problem) -> Option<B>;

fn nine(problem: &Problem) -> Option<NineBoard> {
    NineBoard::load(Classic::prove(problem).unwrap())
}

fn general(problem: &Problem) -> Option<PackingBoard> {
    PackingBoard::load(UnitsOnly::prove(problem).unwrap())
}

fn in_order<B: Board>(
    load: Load<B>,
    puzzle: &Puzzle,
    observer: impl Observer + 'static,
) -> Shared<B> {
    let board = Box::new(load(&Problem::new(puzzle)).unwrap());
    Shared::new(board, Chooser::lexicographic(None), Some(Box::new(observer)))
}

fn rescue(puzzle: &Puzzle, patience: Option<u32>) -> Rescue {
    Rescue::new(&Problem::new(puzzle), patience)
}

fn logged<B: Board>(load: Load<B>, shape: Shape, most: usize) -> Vec<(Event, usize)> {
    let log = Log::default();
    let empty = Puzzle::empty(shape);
    let shared = in_order(load, &empty, log.clone());
    solutions(&mut Driver::new(shared, rescue(&empty, None), Tuning::default()), most);
    log.0.take()
}

#[test]
fn the_plain_walk_has_one_coroutine_for_each_blank() {
    let puzzle = Case::planted(3, 3, 45, 1).puzzle();
    let tuning = Tuning::plain(puzzle.blanks().count());
    let log = Log::default();
    let shared = in_order(PlainBoard::load, &puzzle, log.clone());
    let mut chain = Driver::new(shared, rescue(&puzzle, None), tuning);
    solutions(&mut chain, usize::MAX);
    let woken = log.0.take().into_iter().filter_map(|(event, stack)| match event {
        Event::Wake { cell, .. } => Some((cell, stack)),
        _ => None,
    });
    let (cells, stacks): (Vec<_>, Vec<_>) = woken.unique().unzip();
    assert_eq!(cells, puzzle.blanks().collect_vec());
    assert_eq!((chain.links.len(), stacks.iter().unique().count()), (45, 45));
}

#[test]
fn every_guess_of_the_tuned_walk_is_a_link_s_success() {
    let log = logged(nine, Shape::CLASSIC, 300);
    let mut stack_of_link = std::collections::HashMap::new();
    for (&(ref first, stack), (second, _)) in log.iter().tuple_windows() {
        assert_eq!(matches!(first, Event::Place { .. }), matches!(second, Event::Success { .. }));
        if let Event::Success { link } = *second {
            assert_eq!(*stack_of_link.entry(link).or_insert(stack), stack);
        }
    }
    assert!(stack_of_link.len() > 30 && stack_of_link.values().all_unique());
}

#[test]
fn no_stack_deepens_with_the_chain() {
    let log = logged(general, Shape::new(3, 4).unwrap(), 1);
    let stacks = |wanted: fn(&Event) -> bool| {
        log.iter().filter(move |(event, _)| wanted(event)).map(|&(_, stack)| stack)
    };
    let (low, high) =
        stacks(|event| matches!(event, Event::Success { .. })).minmax().into_option().unwrap();
    assert!(high - low < 512, "the driver's stack moved by {}", high - low);
    // Stacks start on a page boundary, so equal depths show as equal offsets.
    let offsets = stacks(|event| matches!(event, Event::Place { .. }))
        .map(|stack| stack % 4096)
        .collect_vec();
    assert!(offsets.len() > 60 && offsets.iter().all_equal());
}

#[test]
fn every_board_agrees_with_the_oracle_even_if_scouts_step_in_at_every_failure() {
    fn check<B: Board>(load: Load<B>, case: &Case, expected: &[Vec<u8>]) {
        for patience in [None, Some(1), Some(3)] {
            let found = |chooser| {
                let puzzle = case.puzzle();
                let chain = load(&Problem::new(&puzzle)).map(|board| {
                    let shared = Shared::new(Box::new(board), chooser, None);
                    Driver::new(shared, rescue(&puzzle, patience), Tuning::default())
                });
                chain
                    .map_or(vec![], |mut chain| solutions(&mut chain, usize::MAX))
                    .into_iter()
                    .map(flat)
            };
            assert!(found(Chooser::lexicographic(None)).eq(expected.iter().cloned()));
            assert!(found(Chooser::quickest()).sorted().eq(expected.iter().cloned()));
        }
    }
    for seed in 0..60 {
        let case = Case::random(3, 3, 54, seed);
        let expected = case.solutions();
        check(nine, &case, &expected);
        check(general, &case, &expected);
        let latin = Case::random(1, 7, 30, seed);
        check(general, &latin, &latin.solutions());
    }
}

#[test]
fn generators_take_the_same_steps_as_stackful_links() {
    fn walks<C: Coroutines>(puzzle: &Puzzle) -> (Vec<Vec<Grid>>, Vec<Event>) {
        let log = Log::default();
        let blanks = puzzle.blanks().count();
        let plain = || in_order(PlainBoard::load, puzzle, log.clone());
        let nine = in_order(nine, puzzle, log.clone());
        let mut tuned =
            driver::Driver::<_, C>::new(nine, rescue(puzzle, Some(2)), Tuning::default());
        let mut eager =
            driver::Driver::<_, C>::new(plain(), rescue(puzzle, None), Tuning::plain(blanks));
        let mut relay = relay::Relay::<C>::new(plain(), blanks);
        let found = vec![
            solutions(&mut tuned, 100),
            solutions(&mut eager, 100),
            solutions(&mut relay, 100),
        ];
        (found, log.0.take().into_iter().map(|(event, _)| event).collect())
    }
    for seed in 0..8 {
        let puzzle = Case::planted(3, 3, 55, seed).puzzle();
        let (found, events) = walks::<Generators>(&puzzle);
        assert!(found.iter().all_equal() && !found[0].is_empty());
        assert!((found, events) == walks::<Stackful>(&puzzle));
    }
}

#[test]
fn drops_interleaving_and_panics_leave_the_pool_sound() {
    struct Bomb(usize);
    impl Observer for Bomb {
        fn observe(&mut self, event: Event, _: &dyn Fn(Index) -> Option<Digit>) {
            self.0 -= usize::from(matches!(event, Event::Place { .. }));
            assert!(self.0 > 0, "a deliberate panic inside a link");
        }
    }

    let empty = Puzzle::empty(Shape::CLASSIC);
    let expected = enumerate(&empty).take(500).collect_vec();
    // Other tests take and return stacks meanwhile, but far fewer than a leak here would lose.
    const ROUNDS: usize = 2000;
    let stacks_before = super::stacks::existing();
    for _ in 0..ROUNDS {
        assert_eq!(enumerate(&empty).next().as_ref(), expected.first());
    }
    let growth = super::stacks::existing().saturating_sub(stacks_before);
    assert!(growth < 8 * ROUNDS, "{growth} stacks were lost");

    let shared = in_order(nine, &empty, Bomb(20));
    let mut chain = Driver::new(shared, rescue(&empty, None), Tuning::default());
    for _ in 0..2 {
        assert!(catch_unwind(AssertUnwindSafe(|| solutions(&mut chain, 1))).is_err());
    }
    drop(chain);
    let pairs = enumerate(&empty).zip(enumerate(&empty)).take(500);
    assert!(pairs.eq(expected.iter().map(|grid| (grid.clone(), grid.clone()))));
}

#[test]
fn every_level_gives_the_same_sequence_in_other_shapes() {
    for side in [6, 12, 16] {
        let empty = Puzzle::empty(Shape::with_side(side).unwrap());
        let grids = on_every_level(|| enumerate(&empty).take(500).collect_vec());
        assert_eq!(grids.iter().unique().count(), 500);
    }
}
