//! What the tables cannot do: cells with three or four filled neighbours, the ban on adjacent
//! breaks, and the bound from colour parity and demand. It runs only at the depths that need it.

use super::node::Node;
use super::rules::Adjacent;
use super::table::KEYS;
use super::tree::Tree;
use crate::course::Across;
use crate::puzzle::{COLOURS, Faces};

/// Marks a slot whose cell has a break. It lies above the bits of a colour.
const BROKEN: u8 = 0x80;

/// For each colour, the half-edges on unplaced pieces less those that the frontier and the pins wait for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slack(pub(super) [i16; COLOURS]);

impl Slack {
    /// A lower bound on the breaks to come, if the whole pool is to be placed.
    ///
    /// A match takes two half-edges of one colour from the unplaced pieces, or one from them and one that waits,
    /// so it leaves the slack's parity alone. So an odd colour has a half-edge in a break, a colour short by k has k
    /// waiting half-edges in breaks, and a break has two half-edges, of which at most one is waiting.
    pub(super) fn fewest_breaks(&self) -> usize {
        let short: i16 = self.0[1..].iter().map(|slack| (-slack).max(0)).sum();
        let odd: i16 = self.0[1..].iter().map(|&slack| i16::from(slack > 0) & slack).sum();
        short.max((short + odd + 1) / 2) as usize
    }
}

impl Tree<'_> {
    /// The slack of a node that has filled `depth` cells, counted afresh.
    pub(super) fn slack<const W: usize, const S: usize>(&self, node: &Node<W, S>, depth: usize) -> Slack {
        let (course, mut slack) = (self.course, [0; COLOURS]);
        for (word, &used) in node.used.iter().enumerate() {
            let mut left = !used;
            while let Some(piece) =
                course.pool.get(word * 64 + left.trailing_zeros() as usize).filter(|_| left != 0)
            {
                course.pins.puzzle().table()[piece.index()]
                    .0
                    .iter()
                    .for_each(|colour| slack[colour.index()] += 1);
                left &= left - 1;
            }
        }
        for (later, step) in course.steps.iter().enumerate().skip(depth) {
            step.pins().for_each(|(_, colour)| slack[colour.index()] -= 1);
            for (side, _) in step.earlier().filter(|&(_, earlier)| earlier < depth) {
                slack[usize::from(node.slots[self.slots.of(later, side).index::<S>()]) % KEYS] -= 1;
            }
        }
        Slack(slack)
    }

    /// Finishes the placement of `faces` at `depth`, which made `node` of `parent`. Returns whether it is allowed.
    pub(super) fn complete<const W: usize, const S: usize>(
        &self,
        (depth, faces): (usize, Faces),
        parent: &Node<W, S>,
        node: &mut Node<W, S>,
        slack: &mut Slack,
    ) -> bool {
        let (grid, step, limit) = (self.course.grid(), &self.course.steps[depth], self.stages[depth].limit);
        let slot = |side| self.slots.of(depth, side).index::<S>();
        let (mut made, mut allowed) = (0, true);
        for (side, other) in grid.neighbours(step.cell) {
            let shown = faces[side].index();
            let held = match step.across[side as usize] {
                Across::Earlier(_) => parent.slots[slot(side)],
                Across::Pin(colour) => colour.index() as u8,
                Across::Later(_) | Across::Nothing => {
                    slack.0[shown] -= 2;
                    continue;
                }
            };
            let wanted = usize::from(held) % KEYS;
            slack.0[shown] -= 1;
            slack.0[wanted] += 1;
            if shown != wanted {
                made += 1;
                allowed &= held & BROKEN == 0 && (limit.ring_breaks || !grid.on_ring(step.cell, other));
            }
        }
        node.breaks = parent.breaks + made;
        let mark = if self.rules.adjacent == Adjacent::Never && made > 0 { BROKEN } else { 0 };
        if mark != 0 {
            // The neighbour across the break has one now too, so its seams that are still open are marked.
            let broken = step
                .earlier()
                .filter(|&(side, _)| usize::from(parent.slots[slot(side)]) % KEYS != faces[side].index());
            for (_, neighbour) in broken {
                for (side, _) in self.course.steps[neighbour].later().filter(|&(_, later)| later > depth) {
                    node.slots[self.slots.of(neighbour, side).index::<S>()] |= BROKEN;
                }
            }
        }
        step.later().for_each(|(side, _)| node.slots[slot(side)] = faces[side].index() as u8 | mark);
        allowed && made <= u16::from(self.rules.adjacent.at_once()) && node.breaks <= limit.breaks.into()
    }
}
