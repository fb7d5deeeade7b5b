//! The job `list`: read, group, sort, cut, and check the certificates of what is left.

use std::cmp::Reverse;

use super::collection::Collection;
use super::options::Options;
use super::report::{Listing, Row};
use super::{proofs, sources};
use crate::Control;
use crate::category::Category;
use crate::error::Result;
use crate::family::STEP;
use crate::format::Inputs;

/// Lists the boards of `paths`: files, folders, campaigns, certificates, links, or `-` for standard input.
///
/// What cannot be used is named in the listing, and the rest go on. If it is stopped, it lists what it has read.
pub fn list(inputs: &Inputs, paths: &[String], options: &Options, control: &Control) -> Result<Listing> {
    let mut collection = Collection::new(inputs.table.puzzle(), options);
    let certificates = sources::read(inputs, paths, options, &mut collection, control);
    let certificates = proofs::open(certificates, inputs, &mut collection, control);
    let mut listing = collection.listing;
    listing.boards = listing.rows.len();
    listing.rows.sort_unstable_by_key(|row| rank(row, options.category));
    if options.families {
        group(&mut listing, control);
    }
    if options.best {
        let best = |&category: &Category| {
            let row = listing.rows.iter().min_by_key(|row| rank(row, category))?;
            Some(Row { category, ..row.clone() })
        };
        listing.rows = Category::ALL.iter().filter_map(best).collect();
    } else if listing.families.is_some() && !options.members {
        // Families are numbered in the order of their best boards.
        let mut numbers = (1..).peekable();
        listing.rows.retain(|row| numbers.next_if(|&next| row.family == Some(next)).is_some());
    }
    if let Some(board) = options.nearest.as_ref().filter(|_| !listing.rows.is_empty()) {
        let distances = listing.distances(board)?;
        listing.rows.iter_mut().zip(distances).for_each(|(row, distance)| row.distance = Some(distance));
        listing.rows.sort_by_key(|row| row.distance.filter(|_| !options.best));
    }
    listing.rows.truncate(options.top.unwrap_or(usize::MAX));
    for path in certificates.iter().take_while(|_| !control.stopped()) {
        proofs::attach(path, &mut listing, control).unwrap_or_else(|error| listing.damaged.push(error));
    }
    Ok(Listing { stopped: control.stopped(), ..listing })
}

/// The best comes first. Of two that tie in the category and in score, it is the one with more clues, or read first.
fn rank(row: &Row, category: Category) -> (Reverse<[usize; 3]>, usize) {
    (Reverse([row.counts.get(category), row.counts.score, row.counts.clues]), row.index)
}

/// Gives the rows, which are in order, their families.
fn group(listing: &mut Listing, control: &Control) {
    let Some(families) = listing.packed.families(STEP, control) else { return };
    let (mut sizes, mut numbers, mut count) = (vec![0; families.len()], vec![None; families.len()], 0);
    families.iter().for_each(|&family| sizes[family] += 1);
    for row in &mut listing.rows {
        let family = families[row.index];
        if numbers[family].is_none() {
            count += 1;
            numbers[family] = Some(count);
        }
        (row.family, row.members) = (numbers[family], Some(sizes[family]));
    }
    listing.families = Some(count);
}
