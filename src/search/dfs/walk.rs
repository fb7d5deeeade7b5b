//! The hot loop: depth first, but a batch of siblings and cousins at a time.
//!
//! A one-node-at-a-time search spends most of its time on mispredicted branches, about one a placement. Here each
//! stage is a loop over a batch with no branch that depends on a node: list the candidates, sift out the pieces
//! that are used, place the rest. The tree is the same, and so is each level's order.

use super::table::{Table, Tag};
use super::tail::Slack;
use super::{Stage, Tree};
use crate::puzzle::Faces;
use crate::search::cpu::Vectors;

/// The most nodes that a level holds. A node's position is a byte.
const BATCH: usize = 256;
/// How many of a list's candidates are written out without asking how long it is.
const BLOCK: usize = 8;

/// A partial board: the pieces that it has used, and the colours on its frontier.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(in crate::search) struct Node<const W: usize, const S: usize> {
    pub(super) used: [u64; W],
    pub(super) quota: u16,
    pub(super) breaks: u16,
    pub(super) slots: [u8; S],
}

impl<const W: usize, const S: usize> Node<W, S> {
    pub(in crate::search) const EMPTY: Self = Self { used: [0; W], quota: 0, breaks: 0, slots: [0; S] };

    pub(in crate::search) fn has_used(&self, piece: u16) -> bool {
        self.used[usize::from(piece / 64) % W] >> (piece % 64) & 1 == 1
    }

    pub(in crate::search) fn breaks(&self) -> usize {
        self.breaks.into()
    }
}

/// A node's position in its level, in the low byte, and an entry of the level's table.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub(super) struct Move(u32);

impl Move {
    pub(super) fn parent(self) -> usize {
        usize::from(self.0 as u8)
    }

    pub(super) fn tag(self, table: &Table) -> Tag {
        table.tags[(self.0 >> 8) as usize]
    }

    /// Its position among the cell's fits.
    pub(super) fn fit(self, table: &Table) -> usize {
        table.fits[(self.0 >> 8) as usize].into()
    }
}

/// The nodes at one depth that are being searched below.
pub(super) struct Level<const W: usize, const S: usize> {
    pub(super) nodes: Box<[Node<W, S>; BATCH]>,
    pub(super) len: usize,
    /// The legal moves from these nodes. Those in `taken` made the next level, and those up to `end` are to come.
    pub(super) moves: Vec<Move>,
    pub(super) taken: std::ops::Range<usize>,
    end: usize,
    /// One for each node, where the tail's bound is in force.
    pub(super) slack: Vec<Slack>,
}

/// Why a walk has halted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Event {
    /// Some nodes have reached the goal.
    Arrived,
    /// It has made the placements that it was asked for.
    Paused,
    /// No node is left.
    Exhausted,
}

pub(in crate::search) struct Walk<'a, const W: usize, const S: usize> {
    pub(super) tree: &'a Tree<'a>,
    pub(super) vectors: Vectors,
    pub(super) levels: Vec<Level<W, S>>,
    /// The depth of the roots, the depth that is being searched from, and the depth to reach.
    top: usize,
    depth: usize,
    goal: usize,
    pub(in crate::search) placements: u64,
    /// The first of the longest paths so far.
    pub(in crate::search) deepest: Vec<Faces>,
}

impl<'a, const W: usize, const S: usize> Walk<'a, W, S> {
    pub(in crate::search) fn new(tree: &'a Tree<'a>) -> Self {
        Self {
            tree,
            vectors: Vectors::fastest(),
            levels: Vec::new(),
            top: 0,
            depth: 0,
            goal: 0,
            placements: 0,
            deepest: Vec::new(),
        }
    }

    /// Starts again from `root`, which has filled `depth` cells, and goes on until `goal` are, which is more.
    pub(in crate::search) fn start(&mut self, root: Node<W, S>, depth: usize, goal: usize) {
        let level = || Level {
            nodes: Box::new([Node::EMPTY; BATCH]),
            len: 0,
            moves: Vec::new(),
            taken: 0..0,
            end: 0,
            slack: Vec::new(),
        };
        self.levels.resize_with(self.levels.len().max(goal + 1), level);
        (self.top, self.depth, self.goal) = (depth, depth, goal);
        let level = &mut self.levels[depth];
        (level.nodes[0], level.len) = (root, 1);
        level.slack.clear();
        level.find_moves(self.tree, depth, self.vectors);
    }

    /// Searches until something arrives, or the count of placements is exactly `until`.
    pub(in crate::search) fn run(&mut self, until: u64) -> Event {
        let tree = self.tree;
        while self.placements < until {
            let (depth, stage) = (self.depth, &tree.stages[self.depth]);
            let [level, next] = &mut self.levels[depth..=depth + 1] else { unreachable!() };
            let count =
                (level.end - level.taken.end).min((until - self.placements).min(BATCH as u64) as usize);
            if count == 0 {
                if depth == self.top {
                    return Event::Exhausted;
                }
                self.depth -= 1;
                continue;
            }
            level.taken = level.taken.end..level.taken.end + count;
            match self.vectors {
                #[cfg(target_arch = "x86_64")]
                Vectors::Avx512(detected) => detected.place(level, stage, &tree.tables[stage.table], next),
                #[cfg(target_arch = "x86_64")]
                Vectors::Avx2(detected) => detected.place(level, stage, &tree.tables[stage.table], next),
                Vectors::Plain => level.place(stage, &tree.tables[stage.table], next),
            }
            if stage.irregular {
                self.refine(depth);
            }
            let made = self.levels[depth + 1].len;
            self.placements += made as u64;
            if made > 0 && depth + 1 - self.top > self.deepest.len() {
                self.deepest = self.path(depth + 1, 0);
            }
            if depth + 1 < self.goal {
                self.levels[depth + 1].find_moves(tree, depth + 1, self.vectors);
                self.depth += 1;
            } else if made > 0 {
                return Event::Arrived;
            }
        }
        Event::Paused
    }

    /// The nodes that have just arrived.
    pub(in crate::search) fn arrivals(&self) -> &[Node<W, S>] {
        &self.levels[self.goal].nodes[..self.levels[self.goal].len]
    }

    /// What was placed on the way from the root to one of the nodes at `depth`.
    pub(in crate::search) fn path(&self, depth: usize, mut node: usize) -> Vec<Faces> {
        let step_back = |depth: usize| {
            let (level, table) = (&self.levels[depth], &self.tree.tables[self.tree.stages[depth].table]);
            let made_by = level.moves[level.taken.start + node];
            node = made_by.parent();
            self.tree.course.fits(depth)[made_by.fit(table)].faces
        };
        let mut path: Vec<Faces> = (self.top..depth).rev().map(step_back).collect();
        path.reverse();
        path
    }
}

impl<const W: usize, const S: usize> Level<W, S> {
    fn find_moves(&mut self, tree: &Tree, depth: usize, vectors: Vectors) {
        let (stage, table) = (&tree.stages[depth], &tree.tables[tree.stages[depth].table]);
        self.end = match vectors {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512(detected) => detected.find_moves(self, stage, table),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2(detected) if W == super::SMALL.0 => detected.find_moves(self, stage, table),
            _ if stage.limit.quota > 0 => self.sift::<true>(stage, table),
            _ => self.sift::<false>(stage, table),
        };
        self.taken = 0..0;
        if let Some(twins) = &tree.twins {
            for at in 0..std::mem::take(&mut self.end) {
                let (listed, node) = (self.moves[at], &self.nodes[self.moves[at].parent()]);
                self.moves[self.end] = listed;
                self.end += usize::from(
                    twins[usize::from(listed.tag(table).piece())].is_none_or(|twin| node.has_used(twin)),
                );
            }
        }
    }

    /// Calls `find` until it has been through every node, each time with `room` for more moves. It takes and returns
    /// the next node and the count of moves.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn in_instalments(
        &mut self,
        room: usize,
        find: impl Fn(&mut Self, (usize, usize)) -> (usize, usize),
    ) -> usize {
        let mut found = (0, 0);
        while found.0 < self.len {
            self.make_room(found.1 + room);
            found = find(self, found);
        }
        found.1
    }

    #[inline]
    fn make_room(&mut self, moves: usize) {
        if moves > self.moves.len() {
            self.moves.resize(2 * moves, Move::default());
        }
    }

    /// Writes a move for each candidate of each node, and returns how many they are.
    fn list(&mut self, stage: &Stage, table: &Table) -> usize {
        let mut listed = 0;
        for parent in 0..self.len.min(BATCH) {
            let (start, stop) = table.list(&self.nodes[parent], stage, stage.limit.breaks > 0);
            let (end, mut next) = (listed + stop - start, (start << 8 | parent) as u32);
            self.make_room(end + BLOCK);
            loop {
                let block: [Move; BLOCK] = std::array::from_fn(|nth| Move(next + ((nth as u32) << 8)));
                self.moves[listed..][..BLOCK].copy_from_slice(&block);
                (listed, next) = (listed + BLOCK, next + ((BLOCK as u32) << 8));
                if listed >= end {
                    break;
                }
            }
            listed = end;
        }
        listed
    }

    /// Lists the moves, keeps those whose piece is free and that meet the quota, and returns how many they are.
    fn sift<const QUOTA: bool>(&mut self, stage: &Stage, table: &Table) -> usize {
        let listed = self.list(stage, table);
        let (moves, nodes, mut kept) = (&mut self.moves[..listed], &*self.nodes, 0);
        for at in 0..moves.len() {
            let listed = moves[at];
            let (node, tag) = (&nodes[listed.parent()], listed.tag(table));
            let enough = !QUOTA || node.quota + tag.quota() >= stage.limit.quota;
            moves[kept] = listed;
            kept += usize::from(!node.has_used(tag.piece()) & enough);
        }
        kept
    }

    /// Makes the moves that were taken, into `next`.
    #[inline(always)]
    pub(super) fn place(&self, stage: &Stage, table: &Table, next: &mut Self) {
        let writes = stage.writes.map(|slot| slot.index::<S>());
        for (node, made_by) in next.nodes.iter_mut().zip(&self.moves[self.taken.clone()]) {
            let (parent, tag) = (&self.nodes[made_by.parent()], made_by.tag(table));
            // All is read from the parent first: reading back from the fresh copy would stall.
            let word = usize::from(tag.piece() / 64) % W;
            let used = parent.used[word] | 1 << (tag.piece() % 64);
            let (quota, breaks) = (parent.quota + tag.quota(), parent.breaks + tag.breaks());
            *node = *parent;
            (node.used[word], node.quota, node.breaks) = (used, quota, breaks);
            [node.slots[writes[0]], node.slots[writes[1]]] = tag.shows();
        }
        next.len = self.taken.len();
        next.slack.clear();
    }
}
