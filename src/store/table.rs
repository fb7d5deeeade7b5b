//! What a store needs of its database, which a build without a C compiler lacks.

use serde::Serialize;

use super::anchor::Showing;
use super::row::{Filing, Row};
use crate::error::Result;

/// How large a store is.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Size {
    /// How many clauses it has.
    pub clauses: u64,
    /// The size of its file.
    pub bytes: u64,
    /// Past so many bytes, its least useful clauses go.
    pub limit: u64,
}

pub(super) enum Change {
    Add(Row, Filing),
    /// The row's seals, uses and worth.
    Update(Row),
    Drop(i64),
    /// The best board that a repair has reached, by a hash of its request.
    Repaired {
        request: i64,
        score: u32,
        edges: String,
    },
    Limit(u64),
}

pub(super) trait Table: Send {
    /// The number of cells and the id of the rows whose anchors are shown, up to `most`.
    fn anchored(&self, showing: &Showing, most: usize) -> Result<Vec<(usize, i64)>>;

    /// The ids of the `most` useful rows that have few pins.
    fn with_few_pins(&self, most: usize) -> Result<Vec<i64>>;

    /// The rows that there are of these ids.
    fn rows(&self, ids: &[i64]) -> Result<Vec<Row>>;

    /// Up to `most` ids in order, from this one on.
    fn ids_from(&self, first: i64, most: usize) -> Result<Vec<i64>>;

    fn repaired(&self, request: i64) -> Result<Option<String>>;

    fn size(&self) -> Result<Size>;

    /// Makes all the changes or none, keeps to the limit, and returns how many rows were added.
    ///
    /// A new row takes the place of an old one with its id only if it `replaces` that.
    fn write(&mut self, changes: &[Change], replaces: &dyn Fn(&Row, &Row) -> bool) -> Result<usize>;
}
