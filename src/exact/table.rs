//! Candidate lists by the colours on two closed seams and the breaks that may be spent.
//!
//! Most claims meet few of the keys, so a list is made when it is first asked for.

use super::problem::Profile;
use crate::puzzle::{COLOURS, Side};

/// Lists are copied this many entries at a time, whatever their length, to avoid a branch on it.
pub const CHUNK: usize = 8;
/// An entry is the index of a fit in these bits, with its breaks on the two keyed seams above them.
pub const FIT_BITS: u32 = 12;
/// No piece can make more breaks than this.
pub const MAX_ROOM: usize = 4;

const KEYS: usize = COLOURS * COLOURS;

#[derive(Clone, Copy, Default)]
pub struct List {
    /// Where the entries start. 0 means that the list has not been made.
    pub start: u32,
    pub len: u32,
}

pub struct Table {
    keyed: [Option<Side>; 2],
    lists: Vec<List>,
    /// The lists end to end, with a chunk of padding after the last.
    pub entries: Vec<u32>,
}

impl Table {
    pub fn new(keyed: [Option<Side>; 2]) -> Self {
        Self { keyed, lists: Vec::new(), entries: vec![0; 1 + CHUNK] }
    }

    /// The fits that make at most `room` breaks with the pins and the keyed seams, fewest breaks first.
    #[inline]
    pub fn list(&mut self, profile: &Profile, colours: [usize; 2], room: usize) -> List {
        let key = room * KEYS + colours[0] * COLOURS + colours[1];
        match self.lists.get(key) {
            Some(&list) if list.start != 0 => list,
            _ => self.make(profile, key),
        }
    }

    #[cold]
    fn make(&mut self, profile: &Profile, key: usize) -> List {
        let (room, colours) = (key / KEYS, [key % KEYS / COLOURS, key % COLOURS]);
        let start = self.entries.len() - CHUNK;
        self.entries.truncate(start);
        for (index, fit) in profile.fits.iter().enumerate() {
            let differs =
                |at: usize| self.keyed[at].is_some_and(|side| fit.faces[side].index() != colours[at]);
            let breaks = u32::from(differs(0)) + u32::from(differs(1));
            if fit.pin_breaks + breaks as usize <= room {
                self.entries.push(breaks << FIT_BITS | index as u32);
            }
        }
        let total = |entry: &u32| {
            (entry >> FIT_BITS) as usize + profile.fits[*entry as usize % (1 << FIT_BITS)].pin_breaks
        };
        self.entries[start..].sort_by_key(total);
        let list = List { start: start as u32, len: (self.entries.len() - start) as u32 };
        self.entries.extend([0; CHUNK]);
        self.lists.resize(self.lists.len().max((room + 1) * KEYS), List::default());
        self.lists[key] = list;
        list
    }
}
