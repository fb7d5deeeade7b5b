//! One attempt of the depth-first search, as a recipe describes it.

use fastrand::Rng;

use super::course::Course;
use super::dfs::{Event, LARGE, Limit, Node, Rules, SMALL, Tree, Walk};
use super::hunter::{FINISH, Hunter};
use super::plan::Plan;
use super::recipe::DepthFirstKeys;
use crate::error::Result;
use crate::puzzle::{Board, Colour, Faces};

/// How many placements are made between two looks at the clock.
const BETWEEN_LOOKS: u64 = 1 << 20;
/// A root is drawn from this many at most, found within this many placements.
const MOST_ROOTS: (usize, u64) = (1 << 16, 1 << 20);

impl Plan<'_> {
    /// The recipe's rules for each cell of `course`, less what its pins have spent or brought.
    fn rules(&self, keys: &DepthFirstKeys, course: &Course) -> Rules {
        let colours = keys.quota.iter().flat_map(|quota| quota.colours.get_ref());
        let quota_colours: Vec<Colour> = colours.filter_map(|&number| Colour::new(number)).collect();
        let (spent, releases) = (course.pins.breaks_in(&self.region), keys.breaks.get_ref());
        let (mut limits, mut brought) = (Vec::new(), 0);
        for (depth, &cell) in self.order.iter().enumerate() {
            if let Some(pin) = course.pins.faces(cell) {
                brought += pin.0.iter().filter(|colour| quota_colours.contains(colour)).count();
            } else if self.region.contains(cell) {
                limits.push(Limit {
                    breaks: releases.partition_point(|&release| release <= depth).saturating_sub(spent) as u8,
                    quota: keys
                        .quota
                        .as_ref()
                        .map_or(0, |quota| quota.at(depth).saturating_sub(brought) as u16),
                    ring_breaks: keys.ring_breaks.as_ref().is_some_and(|from| depth >= *from.get_ref()),
                });
            }
        }
        // With an endgame, a board is wanted if it can end within the widest gap of the target.
        let endgame = self.options.recipe.keys.endgame.as_ref();
        let most = endgame.map_or(releases.len(), |endgame| {
            let gap = endgame.ladder.get_ref().iter().map(|rung| rung.get_ref().gap).max().unwrap_or(0);
            (course.grid().seams().count() - endgame.target.get_ref()).saturating_add(gap)
        });
        let tail_bound = keys
            .tail_bound
            .as_ref()
            .map(|from| (self.cells_before(course, *from.get_ref()), most.saturating_sub(spent)));
        let struck = course.steps.iter().map(|step| self.guide.strikes.at(step.cell)).collect();
        Rules { limits, quota_colours, adjacent: keys.adjacent_breaks, tail_bound, struck }
    }
}

impl Hunter<'_> {
    /// Searches below `prefix` until the recipe calls for a restart, and offers the boards that it leads to.
    pub(super) fn descend(&mut self, keys: &DepthFirstKeys, prefix: &Board, rng: &mut Rng) -> Result<()> {
        // However much chance one attempt uses, the next is the same. So clauses only shorten a run's attempts.
        let (mut course, rng) = (self.plan.course(prefix), &mut rng.fork());
        let root = keys.root.as_ref().map_or(0, |depth| self.plan.cells_before(&course, *depth.get_ref()));
        if root > 0 {
            course = self.plan.course(&self.draw_root(keys, &course, root, rng)?);
            if self.plan.guide.rules_out(&course.pins, &self.plan.region) && self.harvest.has_a_board() {
                self.lessons.savings.roots_dropped += 1;
                return Ok(());
            }
        }
        if course.len() == 0 {
            return self.conclude(course.pins);
        }
        let tree = Tree::new(&course, self.plan.rules(keys, &course), Some(rng))?;
        let deepest = if tree.is_small() {
            self.walk(keys, &course, Walk::<{ SMALL.0 }, { SMALL.1 }>::new(&tree), rng)?
        } else {
            self.walk(keys, &course, Walk::<{ LARGE.0 }, { LARGE.1 }>::new(&tree), rng)?
        };
        deepest.map_or(Ok(()), |path| self.finish(&course.board(path)?, rng))
    }

    /// The course's pins with one of the ways to fill its first `cells` within the rules, each as likely.
    fn draw_root(
        &mut self,
        keys: &DepthFirstKeys,
        course: &Course,
        cells: usize,
        rng: &mut Rng,
    ) -> Result<Board> {
        let mut rules = self.plan.rules(keys, course);
        rules.limits.truncate(cells);
        rules.struck.clear();
        let tree = Tree::new(course, rules, Some(rng))?;
        let mut walk = Walk::<{ LARGE.0 }, { LARGE.1 }>::new(&tree);
        let (mut seen, mut root, limit) = (0, Vec::new(), MOST_ROOTS.1.min(self.meter.left() / 2));
        walk.start(Node::EMPTY, 0, cells);
        while seen < MOST_ROOTS.0 && walk.run(limit) == Event::Arrived {
            seen += walk.arrivals().len();
            let drawn = rng.usize(..seen);
            if drawn < walk.arrivals().len() {
                root = walk.path(cells, drawn);
            }
        }
        self.meter.spend(walk.placements, cells);
        course.board(root)
    }

    /// Returns the deepest path if it is worth finishing: if none arrived, and it did not stall.
    fn walk<const W: usize, const S: usize>(
        &mut self,
        keys: &DepthFirstKeys,
        course: &Course,
        mut walk: Walk<W, S>,
        rng: &mut Rng,
    ) -> Result<Option<Vec<Faces>>> {
        let plan = self.plan;
        let cells_before = |depth: usize| plan.cells_before(course, depth);
        let goal = keys.probe.as_ref().map_or(course.len(), |depth| cells_before(*depth.get_ref())).max(1);
        let stalls: Vec<(usize, u64)> = keys
            .stalls
            .iter()
            .map(|stall| (cells_before(stall.get_ref().depth).min(goal), stall.get_ref().placements))
            .collect();
        let mut arrived = false;
        walk.start(Node::EMPTY, 0, goal);
        loop {
            let due = stalls
                .iter()
                .filter(|&&(cells, _)| walk.deepest.len() < cells)
                .map(|&(_, placements)| placements)
                .min();
            let (before, end) = (walk.placements, due.unwrap_or(u64::MAX).min(*keys.restart.get_ref()));
            let allowed =
                end.saturating_sub(before).min(self.meter.left().saturating_sub(Self::KEPT_FOR_FINISHING));
            let event =
                if allowed == 0 { Event::Exhausted } else { walk.run(before + allowed.min(BETWEEN_LOOKS)) };
            self.meter.spend(walk.placements - before, course.pins.placed() + walk.deepest.len());
            let next = course.steps.get(walk.deepest.len()).map(|step| step.cell);
            self.deepest =
                self.deepest.max(plan.order.iter().take_while(|&&cell| Some(cell) != next).count());
            match event {
                Event::Paused => {}
                Event::Exhausted => {
                    let hopeless = due.is_some() && self.harvest.has_a_board();
                    return Ok((!arrived && !hopeless).then_some(walk.deepest));
                }
                Event::Arrived => {
                    arrived = true;
                    for path in apart(&walk, goal) {
                        if self.goes_on() {
                            self.finish(&course.board(path)?, rng)?;
                        }
                    }
                }
            }
        }
    }
}

/// The paths of the nodes that have arrived. Of those that differ only in the cells that finishing takes back, the
/// one with the fewest breaks stands for all.
fn apart<const W: usize, const S: usize>(walk: &Walk<W, S>, goal: usize) -> Vec<Vec<Faces>> {
    let (mut nodes, kept) = (Vec::from_iter(0..walk.arrivals().len()), goal.saturating_sub(FINISH.0));
    nodes.sort_by_key(|&nth| walk.arrivals()[nth].breaks());
    let mut paths: Vec<Vec<Faces>> = nodes.into_iter().map(|nth| walk.path(goal, nth)).collect();
    paths.sort_by(|one, other| one[..kept].cmp(&other[..kept]));
    paths.dedup_by(|later, first| later[..kept] == first[..kept]);
    paths
}
