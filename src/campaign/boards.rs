//! Boards on their way into the ledger and out of it. Both ways, each is rebuilt from its pieces and scored again.

use std::collections::HashSet;
use std::path::{Component, Path};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::files::{LEDGER, make_folder};
use super::folder::Campaign;
use super::ledger::{self, Entry, Handover, Listed, Packed, Reader, Stored};
use crate::Control;
use crate::error::{Error, Result, refuse};
use crate::format::{self, printable};
use crate::puzzle::{Board, Layout, Turn, digest};
use crate::search::link_name;

/// A board that a campaign has kept.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Find {
    /// The board.
    pub board: Board,
    /// Its count in the campaign's category.
    pub score: usize,
    /// Its [`id`](format::id).
    pub id: String,
    /// The ticket that is credited with it: the lowest of those that found it.
    pub ticket: u64,
    /// Whether it came from repairing a board of that ticket.
    pub repaired: bool,
}

impl Find {
    /// Saves it in `folder` as a link, named by its score and id.
    pub fn save(&self, folder: &Path) -> Result<()> {
        let path = folder.join(link_name(self.score, &self.id));
        let link = format!("{}\n", format::to_url(&self.board));
        if std::fs::read(&path).is_ok_and(|saved| saved == link.as_bytes()) {
            return Ok(());
        }
        make_folder(folder)?;
        format::write_whole(&path, link.as_bytes())
    }
}

impl Serialize for Find {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self { board, score, id, ticket, repaired } = self;
        let (edges, url) = (board.edges(), format::to_url(board));
        json!({"score": score, "id": id, "ticket": ticket, "repaired": repaired, "edges": edges, "url": url})
            .serialize(serializer)
    }
}

impl Campaign {
    /// The turns of a board that belong to the campaign as well: all if no cell is fixed, or else just the one.
    fn turns(&self) -> &'static [Turn] {
        let is_free = self.start.placed() == 0 && self.manifest.terms.holes.is_empty();
        if is_free { &Turn::ALL } else { &Turn::ALL[..1] }
    }

    /// `board` as the ledger holds it, turned so that its edges hash to its id if it may be turned.
    pub(super) fn stored(&self, board: &Board) -> Result<Stored> {
        let id = format::id(board.layout(), board.puzzle());
        let mut turned = self.turns().iter().skip(1).map(|&turn| board.layout().turned(turn));
        let canonical = turned.find(|layout| layout.grid() == board.grid() && digest(layout.edges()) == id);
        let board = canonical.as_ref().unwrap_or(board.layout()).to_board(board.puzzle())?;
        Ok(Stored { id, score: self.manifest.terms.goal().count(&board) as u16, edges: board.edges() })
    }

    /// The board that was stored for `ticket`. It is refused by name unless it is what it claims to be.
    pub(super) fn verify(&self, stored: &Stored, ticket: i64, repaired: bool) -> Result<Find> {
        let name = format!("the board {} of ticket {ticket} is forged or damaged", printable(&stored.id, 64));
        let ticket = self.known_ticket(ticket)?;
        let board = self.rebuild(stored, (!repaired).then_some(ticket)).map_err(|error| error.at(name))?;
        Ok(Find {
            score: self.manifest.terms.goal().count(&board),
            board,
            id: stored.id.clone(),
            ticket,
            repaired,
        })
    }

    fn rebuild(&self, stored: &Stored, found_by: Option<u64>) -> Result<Board> {
        let (start, terms) = (&self.start, &self.manifest.terms);
        let board = Layout::from_edges(start.grid(), &stored.edges)?.to_board(start.puzzle())?;
        let merit = terms.goal().count(&board);
        if merit != usize::from(stored.score) {
            refuse!("it scores {merit}, not {}", stored.score);
        }
        if format::id(board.layout(), board.puzzle()) != stored.id {
            refuse!("its pieces do not have that id");
        }
        if let Some(cell) = start.moved(&board).cells().next() {
            refuse!("it lacks the campaign's piece at {cell}");
        }
        if terms.keep.is_some_and(|keep| merit < keep) || (terms.clean && !board.breaks().is_empty()) {
            refuse!("this campaign keeps no such board");
        }
        if let Some(root) = found_by.map(|ticket| self.roots.of(ticket)) {
            let has_root = |&turn: &Turn| {
                let layout = board.layout().turned(turn);
                self.roots.pieces(root).all(|(cell, faces)| layout.faces(cell) == Some(faces))
            };
            if !self.turns().iter().any(has_root) {
                refuse!("it does not begin with that ticket's root, {root}");
            }
        }
        Ok(board)
    }

    pub(super) fn known_ticket(&self, number: i64) -> Result<u64> {
        let known = u64::try_from(number).ok().filter(|&number| number < self.tickets());
        known
            .ok_or_else(|| Error::new(format!("it names ticket {number}, which this campaign does not have")))
    }

    /// The boards of `entry`, once they and the entry are found sound.
    pub(super) fn verify_entry(&self, entry: &Entry) -> Result<Vec<Find>> {
        match entry {
            Entry::Repair { ticket, of, board } => Ok(vec![self.verify(board, *ticket, !of.is_empty())?]),
            Entry::Ticket(row, boards, packed) => {
                let number = self.known_ticket(row.number)?;
                let finds: Vec<Find> = boards
                    .iter()
                    .map(|board| self.verify(board, row.number, false))
                    .collect::<Result<_>>()?;
                let owes_a_board = self.manifest.terms.keep.is_none_or(|keep| usize::from(row.best) >= keep);
                if boards.iter().map(|board| board.score).max() != owes_a_board.then_some(row.best) {
                    refuse!(
                        "ticket {number} is forged or damaged: its boards do not bear out its best, {}",
                        row.best
                    );
                }
                let handover = packed.as_ref().map(Packed::handover).transpose();
                let handover = handover.map_err(|error| error.at(format!("ticket {number}")))?;
                if row.seal != row.seal_with(self.id(), boards, handover.as_ref().map(Handover::hash))
                    || handover.is_some() != self.manifest.has_handovers()
                    || row.start != handover.map(|handover| handover.start.hash())
                {
                    refuse!(
                        "ticket {number} is forged or damaged: its result and boards do not match its seal"
                    );
                }
                Ok(finds)
            }
        }
    }

    /// Saves the boards of `entry` as links, if the campaign was set up to. The ledger must have them first.
    ///
    /// A folder outside the campaign's is never made here: this may be a copy on another machine, or a stranger's.
    pub(super) fn save_links(&self, entry: &Entry) -> Result<()> {
        let Some(out) = &self.manifest.out else { return Ok(()) };
        let (folder, is_inside) =
            (self.folder.join(out), out.components().all(|part| matches!(part, Component::Normal(_))));
        let save = |find: &Find| {
            if !is_inside && !folder.is_dir() {
                refuse!("{}: there is no such folder to save boards in", folder.display());
            }
            find.save(&folder)
        };
        let saved = self.verify_entry(entry)?.iter().try_for_each(save);
        saved.map_err(|error| error.and("The ledger has the boards, and `campaign boards -o DIR` saves them"))
    }

    /// Removes what killed workers were saving, and refuses a folder in which the ledger cannot be written.
    pub(super) fn try_folders(&self) -> Result<()> {
        self.manifest.out.iter().for_each(|out| seamstress_io::sweep(&self.folder.join(out)));
        seamstress_io::try_folder(&self.folder.join(LEDGER))
    }

    /// Gives `each` every distinct board that scores `least` or more, the best first, for as long as it says true.
    pub fn boards(&self, least: usize, mut each: impl FnMut(&Find) -> Result<bool>) -> Result<()> {
        let files = ledger::files(&self.folder)?;
        let listed = self.read_each(&files, &Control::new(), |ledger| ledger.listed(least))?;
        for (file, board) in credited(&listed) {
            if let Some(find) = self.fetch(&files[file], board)?
                && !each(&find)?
            {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn fetch(&self, file: &Path, listed: &Listed) -> Result<Option<Find>> {
        let fetch = |ledger: &Reader| self.verify(&ledger.board(listed)?, listed.ticket, listed.repaired);
        self.unless_damaged(Reader::with(file, self.id(), fetch))
    }
}

/// Each distinct board of the files' lists with the position of a file that has it, the best first.
pub(super) fn credited(lists: &[Vec<Listed>]) -> Vec<(usize, &Listed)> {
    let mut boards = Vec::with_capacity(lists.iter().map(Vec::len).sum());
    for (file, list) in lists.iter().enumerate() {
        boards.extend(list.iter().map(|board| (file, board)));
    }
    boards.sort_by_key(|(_, board)| board.rank());
    let mut seen = HashSet::with_capacity_and_hasher(boards.len(), rustc_hash::FxBuildHasher);
    boards.retain(|&(_, board)| seen.insert(&board.key));
    boards
}
