//! A claim in the form that the search and the planner work on: cells by index, pieces by kind.
//!
//! It is not a course, which has one order: a claim is searched in hundreds of orders, and they share these fits.

use crate::course::greys;
use crate::puzzle::{Cell, Claim, Colour, Faces, Floor, Side, Turn};

pub type Filling = Vec<(Cell, Faces)>;

/// One way to fill a cell.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The kind of piece, as an index of [`Problem::copies`].
    pub kind: usize,
    pub turn: Turn,
    pub faces: Faces,
    /// The breaks that it makes with pins.
    pub pin_breaks: usize,
}

/// What a cell is like apart from its neighbours in the region. Cells with the same rim and pins share one.
#[derive(Debug)]
pub struct Profile {
    rim: [bool; 4],
    pub pins: [Option<Colour>; 4],
    /// Cells of one class (corner, edge, inner) compete for the same pieces.
    pub class: usize,
    pub fits: Vec<Fit>,
    /// The fewest breaks with pins that any fit makes.
    pub floor: usize,
}

#[derive(Debug)]
pub struct Site {
    pub cell: Cell,
    pub profile: usize,
    /// The neighbours within the region, each with the side that faces it.
    pub links: Vec<(Side, usize)>,
    /// What the cell shows on the board that the claim was made about.
    pub origin: Option<Faces>,
}

#[derive(Debug)]
pub struct Problem {
    /// The region's cells, in reading order.
    pub sites: Vec<Site>,
    pub profiles: Vec<Profile>,
    /// How many copies of each kind of piece the pool has.
    pub copies: Vec<usize>,
    /// The claim's budget, or the number of seams if that is less.
    pub budget: usize,
    pub seams: usize,
    /// For each of the claim's lemmas, its sites and the breaks that they must make beyond their own floors.
    pub lemmas: Vec<(Vec<usize>, usize)>,
}

/// How many classes of cell there can be. The class is the number of sides on the rim.
pub const CLASSES: usize = 4;

impl Problem {
    pub fn new(claim: &Claim) -> Self {
        let (grid, region, kinds) = (claim.grid(), claim.region(), claim.kinds());
        let turns: Vec<(usize, Turn, Faces)> = (kinds.iter().enumerate())
            .flat_map(|(kind, (faces, _))| {
                faces.distinct_turns().map(move |(turn, shown)| (kind, turn, shown))
            })
            .collect();
        let mut profiles: Vec<Profile> = Vec::new();
        let mut site = |cell: Cell| {
            let (rim, pins) = (grid.rim(cell), Side::ALL.map(|side| claim.pin_colour(cell, side)));
            let known = profiles.iter().position(|known| (known.rim, known.pins) == (rim, pins));
            let profile = known.unwrap_or_else(|| {
                profiles.push(Profile::new(rim, pins, &turns));
                profiles.len() - 1
            });
            let links = grid.neighbours(cell).filter_map(|(side, next)| Some((side, region.position(next)?)));
            Site { cell, profile, links: links.collect(), origin: claim.origin().faces(cell) }
        };
        let sites = region.cells().map(&mut site).collect();
        let (copies, seams) = (kinds.iter().map(|&(_, copies)| copies).collect(), claim.seams().len());
        let budget = claim.max_breaks().min(seams);
        let mut problem = Self { sites, profiles, copies, budget, seams, lemmas: Vec::new() };
        for Floor { cells, least } in claim.lemmas().iter().map(|lemma| &lemma.floor) {
            let sites: Vec<usize> = cells.cells().map(|cell| problem.site(cell)).collect();
            let own: usize = sites.iter().map(|&site| problem.profile(site).floor).sum();
            problem.lemmas.push((sites, least.saturating_sub(own)));
        }
        problem
    }

    pub fn profile(&self, site: usize) -> &Profile {
        &self.profiles[self.sites[site].profile]
    }

    /// The index of a cell of the region.
    pub fn site(&self, cell: Cell) -> usize {
        self.sites.binary_search_by_key(&cell, |site| site.cell).expect("the cell is in the region")
    }

    pub fn cells(&self, sites: &[usize]) -> Vec<Cell> {
        sites.iter().map(|&site| self.sites[site].cell).collect()
    }
}

pub fn pin_breaks(pins: [Option<Colour>; 4], faces: Faces) -> usize {
    pins.into_iter().zip(faces.0).filter(|&(pin, shown)| pin.is_some_and(|pin| pin != shown)).count()
}

impl Profile {
    fn new(rim: [bool; 4], pins: [Option<Colour>; 4], turns: &[(usize, Turn, Faces)]) -> Self {
        let fit = |&(kind, turn, faces): &(usize, Turn, Faces)| Fit {
            kind,
            turn,
            faces,
            pin_breaks: pin_breaks(pins, faces),
        };
        let fits: Vec<Fit> = turns.iter().filter(|(_, _, faces)| faces.rim() == rim).map(fit).collect();
        let floor = fits.iter().map(|fit| fit.pin_breaks).min().unwrap_or(0);
        Self { rim, pins, class: greys(rim), fits, floor }
    }
}
