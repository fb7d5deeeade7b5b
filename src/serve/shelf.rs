//! One page of the list at a time. The files are read once, and each query sorts and filters what is in memory.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use seamstress::category::Category;
use seamstress::format::to_url;
use seamstress::list::{Listing, Row};
use seamstress::puzzle::{Board, Clues, Held};
use seamstress::{Result, hint};
use serde::Deserialize;
use serde_json::{Value, json};

use super::desk::clues_name;
use super::puzzles::Puzzles;
use super::reading::{Reader, Reading};
use super::wire::{flag, locked};

const PAGE: usize = 48;
const FAULTS_SHOWN: usize = 50;
/// A list that was read as fast as this is read again whenever the user comes back to it.
const QUICK: Duration = Duration::from_secs(1);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Query {
    category: Category,
    keep: usize,
    clues: Option<String>,
    /// Sort by the distance from the open board.
    nearest: bool,
    /// Only the best of each family.
    families: bool,
    /// Only the members of this family.
    family: Option<usize>,
    /// Only the boards with this in their name or file.
    text: String,
    page: usize,
    reread: Reread,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reread {
    #[default]
    No,
    IfQuick,
    Yes,
}

pub struct Shelf {
    reader: Arc<Reader>,
    measured: Mutex<Option<Measured>>,
}

/// The distance of each row of a list from a board.
struct Measured(Arc<Listing>, Board, Arc<[usize]>);

impl Shelf {
    pub fn new(reader: Arc<Reader>) -> Self {
        Self { reader, measured: Mutex::default() }
    }

    pub fn page(&self, query: &Query, open: &Board, puzzles: &Puzzles, flags: &[String]) -> Result<Value> {
        let stale = |last: &Reading| {
            query.reread == Reread::Yes || query.reread == Reread::IfQuick && last.time < QUICK
        };
        let Reading { is_at_work, listing, paths, .. } = self.reader.reading(stale)?;
        let mut keys = json!({
            "reading": is_at_work, "total": 0, "matching": 0, "page": 0, "pages": 0, "rows": [], "faults": [], "command": null,
        });
        let Some(listing) = listing.transpose()? else { return Ok(keys) };
        let clues = query.clues.as_deref().map(str::parse).transpose()?;
        let mut chosen = query.select(&listing, clues);
        let distances = query.nearest.then(|| self.distances(&listing, open)).transpose()?;
        distances.iter().for_each(|distances| chosen.sort_by_key(|&at| distances[at]));

        let pages = chosen.len().div_ceil(PAGE);
        let page = query.page.min(pages.saturating_sub(1));
        let row =
            |&at: &usize| shown(&listing, &listing.rows[at], distances.as_ref().map(|all| all[at]), puzzles);
        let faults = listing.damaged.iter().chain(&listing.refused);
        let more = faults
            .clone()
            .count()
            .checked_sub(FAULTS_SHOWN + 1)
            .map(|more| format!("And {} more.", more + 1));
        keys["rows"] = chosen.iter().skip(page * PAGE).take(PAGE).map(row).collect();
        keys["faults"] = faults.take(FAULTS_SHOWN).map(ToString::to_string).chain(more).collect();
        (keys["total"], keys["matching"]) = (listing.rows.len().into(), chosen.len().into());
        (keys["page"], keys["pages"]) = (page.into(), pages.into());
        keys["command"] = query.command(&paths, clues, open, flags).into();
        Ok(keys)
    }

    fn distances(&self, listing: &Arc<Listing>, open: &Board) -> Result<Arc<[usize]>> {
        let mut measured = locked(&self.measured);
        measured.take_if(|Measured(of, from, _)| !Arc::ptr_eq(of, listing) || from != open);
        let distances = match measured.take() {
            Some(Measured(.., distances)) => distances,
            None => listing.distances(open)?.into(),
        };
        *measured = Some(Measured(listing.clone(), open.clone(), distances.clone()));
        Ok(distances)
    }
}

impl Query {
    /// The places of the rows that pass, the best first.
    fn select(&self, listing: &Listing, clues: Option<Clues>) -> Vec<usize> {
        let (text, held) = (self.text.trim().to_lowercase(), Held::new(clues, None));
        let is_named = |row: &Row| {
            [&*row.file, row.name.as_deref().unwrap_or_default()]
                .iter()
                .any(|it| it.to_lowercase().contains(&text))
        };
        let passes = |row: &Row| {
            row.counts.get(self.category) >= self.keep
                && self.family.is_none_or(|family| row.family == Some(family))
                && (text.is_empty() || is_named(row))
                && (clues.is_none() || held.missing_clues(&listing.board(row)).is_empty())
        };
        let mut chosen = Vec::from_iter((0..listing.rows.len()).filter(|&at| passes(&listing.rows[at])));
        chosen.sort_by_key(|&at| Reverse(listing.rows[at].counts.get(self.category)));
        if self.families && self.family.is_none() && listing.families.is_some() {
            let mut seen = HashSet::new();
            chosen.retain(|&at| seen.insert(listing.rows[at].family));
        }
        chosen
    }

    /// The same list on the command line, which cannot choose by name or one family.
    fn command(
        &self,
        paths: &[String],
        clues: Option<Clues>,
        open: &Board,
        flags: &[String],
    ) -> Option<String> {
        let mut words = [&["list".into()], paths, flags].concat();
        words.extend(
            flag("--category", self.category).into_iter().filter(|_| self.category != Category::default()),
        );
        words.extend(flag("--keep", self.keep).into_iter().filter(|_| self.keep > 0));
        words.extend(clues.into_iter().flat_map(|clues| flag("--clues", clues_name(clues))));
        words.extend(self.families.then(|| "--families".into()));
        words.extend(flag("--nearest", to_url(open)).into_iter().filter(|_| self.nearest));
        (!paths.is_empty() && self.text.trim().is_empty() && self.family.is_none())
            .then(|| hint::command(words))
    }
}

fn shown(listing: &Listing, row: &Row, distance: Option<usize>, puzzles: &Puzzles) -> Value {
    let line = row.line.filter(|&line| line > 1).map(|line| format!(", line {line}")).unwrap_or_default();
    let file =
        Path::new(&*row.file).file_name().map_or(row.file.as_ref().into(), |name| name.to_string_lossy());
    let claims = Vec::from_iter(row.certificates.iter().map(|proof| proof.claim.as_str()));
    json!({
        "board": puzzles.thumb(&listing.board(row)), "name": row.name.clone().unwrap_or_else(|| format!("{file}{line}")),
        "place": format!("{}{line}", row.file), "family": row.family, "members": row.members, "distance": distance,
        "proof": row.proved().then(|| claims.join("\n")),
    })
}
