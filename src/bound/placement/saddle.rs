//! The placement LP as a saddle point, and one iteration towards it.
//!
//! The weights of placements minimise the breaks. Against them play a multiplier for each cell (its weights sum
//! to 1), for each kind of piece (no more than its copies), and for each inner seam and colour (what the first cell
//! shows beyond the second is a break).

use super::block::{Blend, Block, LANES, Lanes};
use crate::bound::assignment::pinned;
use crate::check::ceiling::{Multipliers, UNIT};
use crate::puzzle::{COLOURS, Cell, Claim, Seam, Side};

/// A placement is in at most this many rows: its cell, its piece and four seams.
const ROWS_A_PLACEMENT: f32 = 6.0;
/// The balance for each way to fill a cell. On regions of 62 to 97 cells, a third of this took two to four times the
/// iterations, and ten times this was slower too. Adapting it at each restart was no faster.
const BALANCE_A_FIT: f32 = 0.01;

/// The multiplier of one row. Its step is one over the number of placements in the row (Pock and Chambolle,
/// "Diagonal preconditioning for first order primal-dual algorithms in convex optimization", 2011).
#[derive(Clone, Copy)]
struct Dual {
    value: f32,
    anchor: f32,
    step: f32,
}

impl Dual {
    fn new(value: f32, placements: usize) -> Self {
        Self { value, anchor: value, step: 1.0 / placements.max(1) as f32 }
    }

    #[inline]
    fn advance(&mut self, excess: f32, (low, high): (f32, f32), blend: Blend) {
        let stepped = (self.value + self.step * excess).clamp(low, high);
        self.value = blend.of(stepped, self.value, self.anchor);
    }
}

/// A side of one of the region's cells.
#[derive(Clone, Copy)]
struct End {
    block: usize,
    lane: usize,
    side: Side,
}

impl End {
    #[inline]
    fn flow(self, blocks: &[Block], colour: usize) -> f32 {
        blocks[self.block].flows[self.side as usize][colour][self.lane]
    }

    #[inline]
    fn cost(self, blocks: &mut [Block], colour: usize) -> &mut f32 {
        &mut blocks[self.block].costs[self.side as usize][colour][self.lane]
    }

    fn weight(self, blocks: &[Block]) -> f32 {
        (0..COLOURS).map(|colour| self.flow(blocks, colour)).sum()
    }
}

enum Link {
    Inner([End; 2], Box<[Dual; COLOURS]>),
    /// The end that faces a pin, and the pin's colour.
    Pinned(End, usize),
}

pub struct Saddle {
    blocks: Vec<Block>,
    /// Each cell's northern end, and its multiplier.
    cells: Vec<(End, Dual)>,
    /// The copies of each kind, and its price.
    kinds: Vec<(f32, Dual)>,
    links: Vec<(Seam, Link)>,
    uses: Vec<Lanes>,
    /// The dual steps are this much longer, and the primal ones this much shorter.
    balance: f32,
}

impl Saddle {
    pub fn new(claim: &Claim) -> Self {
        let (grid, blocks, pool) = (claim.grid(), Block::all(claim), claim.kinds());
        let (mut cells, mut places, mut fits) = (Vec::new(), vec![None; grid.area()], vec![0; pool.len()]);
        for (block, own) in blocks.iter().enumerate() {
            own.fits.iter().for_each(|fit| fits[usize::from(fit.kind)] += own.cells.len());
            for (lane, &cell) in own.cells.iter().enumerate() {
                places[grid.index(cell)] = Some((block, lane));
                cells.push((End { block, lane, side: Side::North }, Dual::new(0.0, own.fits.len())));
            }
        }
        let end = |(cell, side): (Cell, Side)| {
            places[grid.index(cell)].map(|(block, lane)| End { block, lane, side })
        };
        let link = |seam: Seam| match seam.ends().map(end) {
            [Some(first), Some(second)] => {
                let placements = |end: End, colour| blocks[end.block].showing(end.side, colour);
                let dual = |colour| Dual::new(0.0, placements(first, colour) + placements(second, colour));
                Some(Link::Inner([first, second], Box::new(std::array::from_fn(dual))))
            }
            [first, second] => {
                let own = first.or(second)?;
                let pin = claim.pin_colour(blocks[own.block].cells[own.lane], own.side)?;
                Some(Link::Pinned(own, pin.index()))
            }
        };
        let links = claim.seams().into_iter().filter_map(|seam| Some((seam, link(seam)?))).collect();
        let kinds = pool.iter().zip(fits).map(|(kind, fits)| (kind.1 as f32, Dual::new(0.0, fits))).collect();
        let balance = blocks.iter().map(|block| BALANCE_A_FIT * block.fits.len() as f32).fold(1.0, f32::max);
        Self { blocks, cells, kinds, links, uses: vec![[0.0; LANES]; pool.len()], balance }
    }

    pub fn placements(&self) -> usize {
        self.blocks.iter().map(|block| block.cells.len() * block.fits.len()).sum()
    }

    /// One step of the primal-dual hybrid gradient method, blended with the current point and the anchor.
    pub fn iterate(&mut self, blend: Blend) {
        self.set_costs();
        let prices = Vec::from_iter(self.kinds.iter().map(|kind| kind.1.value));
        let (blocks, balance) = (&mut self.blocks, self.balance);
        self.uses.fill([0.0; LANES]);
        for block in blocks.iter_mut() {
            block.step(1.0 / (ROWS_A_PLACEMENT * balance), blend, &prices, &mut self.uses);
        }
        for (end, dual) in &mut self.cells {
            dual.advance(balance * (end.weight(blocks) - 1.0), (f32::MIN, f32::MAX), blend);
        }
        for ((copies, dual), uses) in self.kinds.iter_mut().zip(&self.uses) {
            dual.advance(balance * (uses.iter().sum::<f32>() - *copies), (0.0, f32::MAX), blend);
        }
        for (_, link) in &mut self.links {
            let Link::Inner([first, second], duals) = link else { continue };
            for (colour, dual) in duals.iter_mut().enumerate() {
                let excess = first.flow(blocks, colour) - second.flow(blocks, colour);
                dual.advance(balance * excess, (-0.5, 0.5), blend);
            }
        }
    }

    fn set_costs(&mut self) {
        let blocks = &mut self.blocks;
        for (end, _) in &self.cells {
            (0..COLOURS).for_each(|colour| *end.cost(blocks, colour) = 0.0);
        }
        for (_, link) in &self.links {
            match link {
                Link::Pinned(end, pin) => *end.cost(blocks, *pin) = -1.0,
                Link::Inner([first, second], duals) => {
                    for (colour, dual) in duals.iter().enumerate() {
                        *first.cost(blocks, colour) = dual.value;
                        *second.cost(blocks, colour) = -dual.value;
                    }
                }
            }
        }
        for (end, dual) in &self.cells {
            (0..COLOURS).for_each(|colour| *end.cost(blocks, colour) += dual.value);
        }
    }

    /// Anchors everything where it is.
    pub fn restart(&mut self) {
        self.uses.fill([0.0; LANES]);
        self.blocks.iter_mut().for_each(|block| block.restart(&mut self.uses));
        let seams = self.links.iter_mut().flat_map(|(_, link)| match link {
            Link::Inner(_, duals) => &mut duals[..],
            Link::Pinned(..) => &mut [],
        });
        let (cells, kinds) = (self.cells.iter_mut(), self.kinds.iter_mut());
        for dual in cells.map(|cell| &mut cell.1).chain(kinds.map(|kind| &mut kind.1)).chain(seams) {
            dual.anchor = dual.value;
        }
    }

    /// After a restart: how much of each seam matches, once each cell's weights are scaled to sum to 1.
    pub fn matches(&self) -> impl Iterator<Item = (Seam, f64)> {
        let shares = |end: End| -> [f64; COLOURS] {
            let weight = end.weight(&self.blocks).max(f32::MIN_POSITIVE);
            std::array::from_fn(|colour| f64::from(end.flow(&self.blocks, colour) / weight))
        };
        self.links.iter().map(move |(seam, link)| match *link {
            Link::Pinned(end, pin) => (*seam, shares(end)[pin]),
            Link::Inner([first, second], _) => {
                (*seam, shares(first).iter().zip(shares(second)).map(|(one, other)| one.min(other)).sum())
            }
        })
    }

    /// After a restart: the weight by which cells are over or under 1, and pieces over their copies.
    pub fn violation(&self) -> f64 {
        let cells = self.cells.iter().map(|(end, _)| (end.weight(&self.blocks) - 1.0).abs());
        let kinds = self.kinds.iter().zip(&self.uses).map(|(kind, uses)| uses.iter().sum::<f32>() - kind.0);
        cells.chain(kinds).map(|excess| f64::from(excess.max(0.0))).sum()
    }

    /// The multipliers as evidence. Any values would do: the casts and the clamp bring them into range.
    pub fn multipliers(&self, claim: &Claim) -> Multipliers {
        let units = |number: f32| (number * UNIT as f32).round() as u32;
        let seams = self.links.iter().filter_map(|(seam, link)| match link {
            Link::Inner(_, duals) => Some(duals.map(|dual| units(0.5 - dual.value).min(UNIT))),
            Link::Pinned(..) => pinned(claim, *seam),
        });
        Multipliers {
            seams: seams.collect(),
            prices: self.kinds.iter().map(|kind| units(kind.1.value)).collect(),
        }
    }
}
