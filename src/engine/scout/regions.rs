//! The regions of a chaos construction, without their labels. What is learnt about a label holds for that label
//! alone, so this reasons about *links*, each of which says that two cells lie in one region.
//!
//! Cells that true links join make a *group*. Each has a tree of such links, which gives the reasons.

use std::collections::VecDeque;
use std::ops::Range;

use batsat::Lit;

use super::formula::Cells;
use super::theory::Trail;
use crate::engine::propagators::{Ground, Mask, Narrowing};
use crate::model::{Index, ones};

/// A cell's place in the main grid.
type Place = usize;

pub(super) struct Regions {
    size: usize,
    first_label: Index,
    /// For each cell, that it holds each digit.
    holds: Vec<Vec<Lit>>,
    /// The digits that every region has.
    needed: u16,
    links: Vec<Link>,
    /// For each cell, the other cell and the number of each of its links. Those to its neighbours come first.
    ends: Vec<Vec<(Place, usize)>>,
    neighbour_counts: Vec<usize>,

    /// The rest is worked out afresh from the trail.
    values: Vec<Option<bool>>,
    nodes: Vec<Node>,
    groups: Vec<Group>,
    /// The cells, group by group, each after its parent.
    order: Vec<Place>,
    /// For each two groups, a false link between them.
    parting: Vec<Option<u16>>,
    distances: Vec<u8>,
    reached: Vec<Place>,
    queue: VecDeque<Place>,
    walls: Vec<Wall>,
    reason: Vec<Lit>,
}

#[derive(Clone, Copy)]
struct Link {
    ends: [Place; 2],
    same: Lit,
}

#[derive(Clone, Copy, Default)]
struct Node {
    candidates: u16,
    group: usize,
    /// In its group's tree, and the link to that.
    parent: Place,
    link: usize,
    depth: usize,
}

#[derive(Clone)]
struct Group {
    members: Range<usize>,
    /// Those of its fixed cells.
    digits: u16,
}

/// Why a region cannot grow on.
#[derive(Clone, Copy)]
enum Wall {
    /// This link is false.
    Link(usize),
    /// This cell's group cannot join.
    Group(Place),
}

const UNGROUPED: usize = usize::MAX;
const UNREACHED: u8 = u8::MAX;

impl Regions {
    /// The labels are consecutive cells.
    pub fn new(formula: &mut Cells, cells: &[Index], labels: &[Index], ground: &Ground) -> Self {
        let digits = formula.marks.shape().digits();
        let size = ground.size.expect("regions have a size");
        let possible =
            cells.iter().fold(0, |all, &cell| all | u16::from_set(formula.marks.get(cell)));
        let mut regions = Self {
            size,
            first_label: labels[0],
            holds: cells
                .iter()
                .map(|&cell| digits.iter().map(|digit| formula.holds(cell, digit)).collect())
                .collect(),
            needed: if possible.len() == size { possible } else { 0 },
            links: Vec::new(),
            ends: vec![Vec::new(); cells.len()],
            neighbour_counts: ground.neighbours.iter().map(<[_]>::len).collect(),
            values: Vec::new(),
            nodes: vec![Node::default(); cells.len()],
            groups: Vec::new(),
            order: Vec::new(),
            parting: vec![None; cells.len().pow(2)],
            distances: vec![UNREACHED; cells.len()],
            reached: Vec::new(),
            queue: VecDeque::new(),
            walls: Vec::new(),
            reason: Vec::new(),
        };
        for (&label, neighbours) in labels.iter().zip(ground.neighbours.iter()) {
            for &other in neighbours {
                regions.link(formula, label, labels[usize::from(other)]);
            }
        }
        regions
    }

    pub fn has_label(&self, cell: Index) -> bool {
        cell.checked_sub(self.first_label)
            .is_some_and(|place| usize::from(place) < self.nodes.len())
    }

    /// That two labels are the same.
    pub fn link(&mut self, formula: &mut Cells, a: Index, b: Index) -> Lit {
        let ends = [a, b].map(|label| Place::from(label - self.first_label));
        if let Some(&(_, known)) = self.ends[ends[0]].iter().find(|&&(other, _)| other == ends[1]) {
            return self.links[known].same;
        }
        let same = formula.equality(a, b);
        self.ends[ends[0]].push((ends[1], self.links.len()));
        self.ends[ends[1]].push((ends[0], self.links.len()));
        self.links.push(Link { ends, same });
        same
    }

    pub fn literals(&self) -> impl Iterator<Item = Lit> {
        self.holds.iter().flatten().copied().chain(self.links.iter().map(|link| link.same))
    }

    /// The cheaper steps go first, and the others wait until those have nothing to say.
    pub fn infer(&mut self, trail: &mut Trail) -> Narrowing {
        let before = trail.len();
        self.read(trail);
        self.find_groups(trail)?;
        self.spread_digits(trail)?;
        if trail.len() > before {
            return Ok(());
        }
        self.mark_partings(true);
        let mut outcome = self.settle_links(trail);
        if outcome.is_ok() && trail.len() == before {
            outcome = self.grow_groups(trail).and_then(|()| self.check_pockets(trail));
        }
        self.mark_partings(false);
        outcome
    }

    fn read(&mut self, trail: &Trail) {
        self.values.clear();
        self.values.extend(self.links.iter().map(|link| trail.value(link.same)));
        for (node, holds) in self.nodes.iter_mut().zip(&self.holds) {
            let is_possible = |&literal: &Lit| u16::from(trail.value(literal) != Some(false));
            node.candidates =
                holds.iter().rfold(0, |digits, literal| digits << 1 | is_possible(literal));
            node.group = UNGROUPED;
        }
    }

    fn find_groups(&mut self, trail: &mut Trail) -> Narrowing {
        self.groups.clear();
        self.order.clear();
        for root in 0..self.nodes.len() {
            if self.nodes[root].group != UNGROUPED {
                continue;
            }
            let (group, start) = (self.groups.len(), self.order.len());
            self.nodes[root] = Node { group, depth: 0, ..self.nodes[root] };
            self.order.push(root);
            let mut digits = 0;
            let mut done = start;
            while let Some(&parent) = self.order.get(done) {
                done += 1;
                digits |= self.nodes[parent].candidates.if_fixed();
                for &(cell, link) in &self.ends[parent] {
                    if self.values[link] == Some(true) && self.nodes[cell].group == UNGROUPED {
                        let depth = self.nodes[parent].depth + 1;
                        self.nodes[cell] = Node { group, parent, link, depth, ..self.nodes[cell] };
                        self.order.push(cell);
                    }
                }
            }
            if done - start > self.size {
                let too_many = &self.order[start + 1..=start + self.size];
                return trail
                    .refute(too_many.iter().map(|&cell| self.links[self.nodes[cell].link].same));
            }
            self.groups.push(Group { members: start..done, digits });
        }
        Ok(())
    }

    fn spread_digits(&mut self, trail: &mut Trail) -> Narrowing {
        for group in 0..self.groups.len() {
            let members = self.groups[group].members.clone();
            let mut seen = 0;
            for member in members {
                let cell = self.order[member];
                let own = self.nodes[cell].candidates;
                let taken = if own.is_fixed() { seen } else { self.groups[group].digits };
                seen |= own.if_fixed();
                for digit in ones(u64::from(own & taken)) {
                    self.reason.clear();
                    self.explain_digit(cell, digit);
                    trail.infer(!self.holds[cell][digit], self.reason.iter().copied())?;
                }
            }
        }
        Ok(())
    }

    fn pair_of_groups(&self, [a, b]: [Place; 2]) -> usize {
        self.nodes[a].group * self.groups.len() + self.nodes[b].group
    }

    fn mark_partings(&mut self, is_marked: bool) {
        for (number, &Link { ends: [a, b], .. }) in self.links.iter().enumerate() {
            if self.values[number] == Some(false) {
                for pair in [self.pair_of_groups([a, b]), self.pair_of_groups([b, a])] {
                    self.parting[pair] = is_marked.then_some(number as u16);
                }
            }
        }
    }

    /// A link within a group is true, and one between groups that cannot join is false.
    fn settle_links(&mut self, trail: &mut Trail) -> Narrowing {
        for number in 0..self.links.len() {
            let Link { ends: [a, b], same } = self.links[number];
            self.reason.clear();
            match self.values[number] {
                Some(true) => {}
                _ if self.nodes[a].group == self.nodes[b].group => {
                    self.explain_path(a, b);
                    trail.infer(same, self.reason.iter().copied())?;
                }
                None if !self.may_join(a, b) => {
                    self.explain_parting(a, b);
                    trail.infer(!same, self.reason.iter().copied())?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn group_of(&self, cell: Place) -> &Group {
        &self.groups[self.nodes[cell].group]
    }

    /// For the cells of two groups.
    fn may_join(&self, a: Place, b: Place) -> bool {
        let (first, second) = (self.group_of(a), self.group_of(b));
        first.digits & second.digits == 0
            && first.members.len() + second.members.len() <= self.size
            && self.parting[self.pair_of_groups([a, b])].is_none()
    }

    fn neighbours(&self, cell: Place) -> &[(Place, usize)] {
        &self.ends[cell][..self.neighbour_counts[cell]]
    }

    /// A group may be in pieces, if a link joins cells that are no neighbours. Each grows by itself.
    fn grow_groups(&mut self, trail: &mut Trail) -> Narrowing {
        for cell in 0..self.nodes.len() {
            let Node { depth, link, .. } = self.nodes[cell];
            // A lone cell among open links nearly always has room, and else its pocket is uneven.
            let is_lone = self.group_of(cell).members.len() == 1;
            if is_lone
                && self.neighbours(cell).iter().filter(|end| self.values[end.1].is_none()).count()
                    > 1
            {
                continue;
            }
            if depth == 0 || self.neighbours(cell).iter().all(|&(_, own)| own != link) {
                let outcome = if self.flood(cell) {
                    self.leave_by_only_exit(cell, trail)
                } else {
                    self.confine(cell, trail)
                };
                self.reached.drain(..).for_each(|cell| self.distances[cell] = UNREACHED);
                outcome?;
            }
        }
        Ok(())
    }

    /// Lists the cells that a cell's region could come to, and the walls around them. It says if it stopped
    /// early, since there is room enough.
    fn flood(&mut self, start: Place) -> bool {
        let group = self.nodes[start].group;
        let mut unmet = self.groups[group].members.len();
        let spare = (self.size - unmet) as u8;
        let (mut once, mut settled) = (0, 0);
        self.walls.clear();
        self.queue.clear();
        self.queue.push_back(start);
        self.distances[start] = 0;
        self.reached.push(start);
        let mut done = 0;
        while let Some(cell) = self.queue.pop_front() {
            let Node { candidates, group: own, .. } = self.nodes[cell];
            done += 1;
            unmet -= usize::from(own == group);
            settled |= once & candidates | candidates.if_fixed();
            once |= candidates;
            if unmet == 0 && done > self.size && self.needed & !settled == 0 {
                return true;
            }
            for index in 0..self.neighbour_counts[cell] {
                let (next, link) = self.ends[cell][index];
                let is_member = self.nodes[next].group == group;
                let distance = self.distances[cell] + u8::from(!is_member);
                if distance > spare || self.distances[next] != UNREACHED {
                    continue;
                } else if self.values[link] == Some(false) {
                    self.walls.push(Wall::Link(link));
                } else if !is_member && !self.may_join(start, next) {
                    self.walls.push(Wall::Group(next));
                } else {
                    self.distances[next] = distance;
                    self.reached.push(next);
                    if is_member { self.queue.push_front(next) } else { self.queue.push_back(next) }
                }
            }
        }
        false
    }

    /// The piece around a cell must grow, and may have only one cell to grow into.
    fn leave_by_only_exit(&mut self, start: Place, trail: &mut Trail) -> Narrowing {
        let piece = || self.reached.iter().filter(|&&cell| self.distances[cell] == 0);
        let around = || {
            piece()
                .flat_map(|&cell| self.neighbours(cell))
                .filter(|&&(next, _)| self.distances[next] != 0)
        };
        let mut exits = around().filter(|&&(_, link)| self.values[link].is_none());
        let Some(&(exit, link)) = exits.next() else { return Ok(()) };
        if exits.any(|&(other, _)| other != exit) {
            return Ok(());
        }
        let walls = around().filter(|&&(next, _)| next != exit);
        self.reason = walls.map(|&(_, wall)| !self.links[wall].same).collect();
        self.explain_tree(start);
        trail.infer(self.links[link].same, self.reason.iter().copied())
    }

    /// Draws what follows where a cell's region lies within the cells that were reached.
    fn confine(&mut self, start: Place, trail: &mut Trail) -> Narrowing {
        let members = self.group_of(start).members.clone();
        let is_cut_off =
            self.order[members.clone()].iter().any(|&cell| self.distances[cell] == UNREACHED);
        let (mut once, mut settled) = (0, 0);
        for &cell in &self.reached {
            let candidates = self.nodes[cell].candidates;
            settled |= once & candidates | candidates.if_fixed();
            once |= candidates;
        }
        let is_tight = self.reached.len() <= self.size && self.reached.len() > members.len();
        let is_doomed = is_cut_off || self.reached.len() < self.size;
        if !is_doomed && !is_tight && self.needed & !settled == 0 {
            return self.leave_by_only_exit(start, trail);
        }
        self.explain_walls(start);
        if is_doomed {
            return trail.refute(self.reason.iter().copied());
        }
        for digit in ones(u64::from(self.needed & !settled)) {
            let is_place = |&cell: &Place| self.nodes[cell].candidates >> digit & 1 == 1;
            let barred = self
                .reached
                .iter()
                .filter(|cell| !is_place(cell))
                .map(|&cell| !self.holds[cell][digit]);
            let reason = self.reason.iter().copied().chain(barred);
            match self.reached.iter().copied().find(is_place) {
                Some(cell) => trail.infer(self.holds[cell][digit], reason)?,
                None => return trail.refute(reason),
            }
        }
        for &(other, link) in
            self.reached.iter().filter(|_| is_tight).flat_map(|&cell| self.neighbours(cell))
        {
            if self.distances[other] != UNREACHED {
                trail.infer(self.links[link].same, self.reason.iter().copied())?;
            }
        }
        Ok(())
    }

    /// What false links wall in must be whole regions.
    fn check_pockets(&mut self, trail: &mut Trail) -> Narrowing {
        let mut uneven: Option<Range<usize>> = None;
        for root in 0..self.nodes.len() {
            let mut pocket = self.reached.len()..self.reached.len();
            if std::mem::replace(&mut self.distances[root], 0) == UNREACHED {
                self.reached.push(root);
            }
            while let Some(&cell) = self.reached.get(pocket.end) {
                pocket.end += 1;
                for &(next, link) in &self.ends[cell][..self.neighbour_counts[cell]] {
                    if self.distances[next] == UNREACHED && self.values[link] != Some(false) {
                        self.distances[next] = 0;
                        self.reached.push(next);
                    }
                }
            }
            if !pocket.len().is_multiple_of(self.size)
                && uneven.as_ref().is_none_or(|other| pocket.len() < other.len())
            {
                uneven = Some(pocket);
            }
        }
        let outcome = uneven.map_or(Ok(()), |pocket| {
            let pocket = &self.reached[pocket];
            let around = pocket.iter().flat_map(|&cell| self.neighbours(cell));
            trail.refute(
                around
                    .filter(|(other, _)| !pocket.contains(other))
                    .map(|&(_, link)| !self.links[link].same),
            )
        });
        self.reached.drain(..).for_each(|cell| self.distances[cell] = UNREACHED);
        outcome
    }

    /// Adds the links between two cells of one group to the reason.
    fn explain_path(&mut self, mut a: Place, mut b: Place) {
        while a != b {
            let deeper = if self.nodes[a].depth > self.nodes[b].depth { &mut a } else { &mut b };
            let Node { parent, link, .. } = self.nodes[*deeper];
            self.reason.push(self.links[link].same);
            *deeper = parent;
        }
    }

    /// Adds the links that make a cell's group.
    fn explain_tree(&mut self, cell: Place) {
        let members = &self.order[self.group_of(cell).members.clone()];
        self.reason.extend(members[1..].iter().map(|&cell| self.links[self.nodes[cell].link].same));
    }

    /// Adds why a cell's group holds a digit.
    fn explain_digit(&mut self, cell: Place, digit: usize) {
        let mut members = self.order[self.group_of(cell).members.clone()].iter().copied();
        let holder = members
            .find(|&member| self.nodes[member].candidates == 1 << digit)
            .expect("one holds it");
        self.reason.push(self.holds[holder][digit]);
        self.explain_path(cell, holder);
    }

    /// Adds why two cells' groups cannot join.
    fn explain_parting(&mut self, a: Place, b: Place) {
        if let Some(link) = self.parting[self.pair_of_groups([a, b])] {
            let Link { ends: [x, y], same } = self.links[usize::from(link)];
            let [x, y] = if self.nodes[x].group == self.nodes[a].group { [x, y] } else { [y, x] };
            self.reason.push(!same);
            self.explain_path(a, x);
            self.explain_path(b, y);
        } else if let Some(digit) =
            ones(u64::from(self.group_of(a).digits & self.group_of(b).digits)).next()
        {
            self.explain_digit(a, digit);
            self.explain_digit(b, digit);
        } else {
            self.explain_tree(a);
            self.explain_tree(b);
        }
    }

    /// The reason becomes why the latest flood came no further.
    fn explain_walls(&mut self, start: Place) {
        self.reason.clear();
        self.explain_tree(start);
        for wall in 0..self.walls.len() {
            match self.walls[wall] {
                Wall::Link(link) => self.reason.push(!self.links[link].same),
                Wall::Group(cell) => self.explain_parting(start, cell),
            }
        }
    }
}
