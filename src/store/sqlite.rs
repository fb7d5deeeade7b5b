//! A store's table as an SQLite file.
//!
//! It has a rollback journal and no write-ahead log, so that it can be read on a full disk and shared over a network.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior, params};

use super::anchor::Showing;
use super::row::{FEW_PINS, Row};
use super::table::{Change, Size, Table};
use crate::error::{Error, ErrorKind, Result, refuse, refuse_newer};

/// SQLite's `user_version` and `application_id`.
const FORMAT: i64 = 1;
const APPLICATION: i64 = i32::from_be_bytes(*b"SEAC") as i64;
const SCHEMA: &str = "
CREATE TABLE settings (byte_limit INTEGER NOT NULL);
INSERT INTO settings VALUES (1000000000);
CREATE TABLE clauses (id INTEGER PRIMARY KEY, anchor BLOB NOT NULL, cells INTEGER NOT NULL, few_pins INTEGER NOT NULL,
    worth REAL NOT NULL, seconds REAL NOT NULL, uses INTEGER NOT NULL, seals BLOB NOT NULL, statement BLOB NOT NULL,
    proof BLOB NOT NULL, filling BLOB NOT NULL);
CREATE INDEX by_anchor ON clauses (anchor, cells);
CREATE INDEX by_worth ON clauses (few_pins, worth);
CREATE TABLE repairs (request INTEGER NOT NULL UNIQUE, score INTEGER NOT NULL, edges TEXT NOT NULL);";
/// How long it waits for another process's write.
const PATIENCE: Duration = Duration::from_secs(10);
/// Over the limit, at least this share of the rows goes at once.
const LEAST_EVICTED: f64 = 0.02;

pub(super) struct Sqlite {
    database: Connection,
    path: PathBuf,
}

fn failed(path: &Path, action: &str, cause: &rusqlite::Error) -> Error {
    let (kind, cure) = match cause.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => (std::io::ErrorKind::StorageFull, ""),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            (std::io::ErrorKind::InvalidData, ". Remove it to start the store afresh")
        }
        _ => (std::io::ErrorKind::Other, ""),
    };
    Error::of(ErrorKind::Io(kind), format!("cannot {action} it: {cause}{cure}")).at(path.display())
}

fn number(database: &Connection, query: &str) -> rusqlite::Result<i64> {
    database.prepare_cached(query)?.query_row([], |row| row.get(0))
}

fn is_blank(database: &Connection) -> rusqlite::Result<bool> {
    Ok(number(database, "SELECT count(*) FROM sqlite_schema")? == 0)
}

/// The database with its tables, and its application and format.
fn connect(path: &Path) -> rusqlite::Result<(Connection, i64, i64)> {
    let mut database = Connection::open(path)?;
    database.busy_timeout(PATIENCE)?;
    database.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000;")?;
    if is_blank(&database)? {
        database.execute_batch("PRAGMA auto_vacuum = FULL")?;
        let making = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if is_blank(&making)? {
            making.execute_batch(&format!(
                "PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT}; {SCHEMA}"
            ))?;
        }
        making.commit()?;
    }
    let (application, format) =
        (number(&database, "PRAGMA application_id")?, number(&database, "PRAGMA user_version")?);
    Ok((database, application, format))
}

fn get(database: &Connection, id: i64) -> rusqlite::Result<Option<Row>> {
    let query = "SELECT seconds, uses, seals, statement, proof, filling FROM clauses WHERE id = ?";
    // A value of the wrong type reads as none, and the row then fails like any other that was edited.
    let row = |row: &rusqlite::Row| {
        let [seals, statement, proof, filling] =
            [2, 3, 4, 5].map(|column| row.get(column).unwrap_or_default());
        let seconds = row.get(0).ok().filter(|it: &f64| (0.0..1e12).contains(it)).unwrap_or(0.0);
        Ok(Row { id, seconds, uses: row.get(1).unwrap_or(0), seals, statement, proof, filling })
    };
    database.prepare_cached(query)?.query_row([id], row).optional()
}

fn bytes(database: &Connection) -> rusqlite::Result<i64> {
    let pages = number(database, "PRAGMA page_count")? - number(database, "PRAGMA freelist_count")?;
    Ok(pages * number(database, "PRAGMA page_size")?)
}

fn limit(database: &Connection) -> rusqlite::Result<i64> {
    number(database, "SELECT byte_limit FROM settings")
}

/// Makes one change, and tells whether it added a row.
fn make(
    database: &Connection,
    change: &Change,
    replaces: &dyn Fn(&Row, &Row) -> bool,
) -> rusqlite::Result<bool> {
    let run = |query: &str, values: &[&dyn rusqlite::ToSql]| database.prepare_cached(query)?.execute(values);
    match change {
        Change::Add(new, _) if get(database, new.id)?.is_some_and(|old| !replaces(new, &old)) => {
            return Ok(false);
        }
        Change::Add(row @ Row { id, seconds, uses, seals, statement, proof, filling }, filing) => {
            let (cells, few) = (filing.cells as i64, filing.pins <= FEW_PINS);
            let values = params![
                id,
                filing.anchor,
                cells,
                few,
                row.worth(),
                seconds,
                uses,
                seals,
                statement,
                proof,
                filling
            ];
            run("INSERT OR REPLACE INTO clauses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        }
        Change::Update(row) => run(
            "UPDATE clauses SET worth = ?, uses = ?, seals = ? WHERE id = ? AND statement = ? AND proof = ?",
            params![row.worth(), row.uses, row.seals, row.id, row.statement, row.proof],
        ),
        Change::Drop(id) => run("DELETE FROM clauses WHERE id = ?", params![id]),
        Change::Repaired { request, score, edges } => run(
            "INSERT INTO repairs VALUES (?, ?, ?) ON CONFLICT (request)
             DO UPDATE SET score = excluded.score, edges = excluded.edges WHERE excluded.score >= score",
            params![request, score, edges],
        ),
        Change::Limit(bytes) => {
            run("UPDATE settings SET byte_limit = ?", params![i64::try_from(*bytes).unwrap_or(i64::MAX)])
        }
    }?;
    Ok(matches!(change, Change::Add(..)))
}

/// Drops the least useful clauses and the oldest repairs until the file is within its limit.
fn evict(database: &Connection) -> rusqlite::Result<()> {
    let limit = limit(database)?;
    while let bytes = bytes(database)?
        && bytes > limit
    {
        let share = ((bytes - limit) as f64 / bytes as f64 / 2.0).max(LEAST_EVICTED);
        let mut gone = 0;
        for (table, order) in [("clauses", "worth"), ("repairs", "rowid")] {
            let rows = (number(database, &format!("SELECT count(*) FROM {table}"))? as f64 * share).ceil();
            let worst = format!("SELECT rowid FROM {table} ORDER BY {order} LIMIT {rows}");
            gone += database.execute(&format!("DELETE FROM {table} WHERE rowid IN ({worst})"), [])?;
        }
        if gone == 0 {
            break;
        }
    }
    Ok(())
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        // A path that began with `file:` would be read as a URI.
        let plain = std::path::absolute(path).map_err(|cause| Error::io("find", path, &cause))?;
        let (database, application, format) =
            connect(&plain).map_err(|cause| failed(path, "open", &cause))?;
        if application != APPLICATION || format < 1 {
            refuse!("{}: it is not a store of clauses", path.display());
        }
        refuse_newer("store format", format as u64, FORMAT as u64)
            .map_err(|error| error.at(path.display()))?;
        Ok(Self { database, path: path.into() })
    }

    /// Reads under one lock.
    fn read<T>(&self, read: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let locked = self.database.unchecked_transaction();
        locked.and_then(|locked| read(&locked)).map_err(|cause| failed(&self.path, "read", &cause))
    }

    fn ids(&self, query: &str, values: &[&dyn rusqlite::ToSql]) -> Result<Vec<i64>> {
        self.read(|database| database.prepare_cached(query)?.query_map(values, |row| row.get(0))?.collect())
    }
}

impl Table for Sqlite {
    fn anchored(&self, showing: &Showing, most: usize) -> Result<Vec<(usize, i64)>> {
        self.read(|database| {
            let query = "SELECT anchor, cells, id FROM clauses WHERE anchor >= ? ORDER BY anchor";
            let (mut query, mut from, mut found) =
                (database.prepare_cached(query)?, Some(Vec::new()), Vec::new());
            // Only a damaged index could lead back, and then the count of the jumps ends it.
            for _ in 0..most {
                let Some(start) = from.take() else { break };
                let mut rows = query.query([start])?;
                while let Some(row) = rows.next()?.filter(|_| found.len() < most) {
                    match showing.shows(&row.get::<_, Vec<u8>>(0)?) {
                        Ok(()) => found.push((row.get::<_, u16>(1).unwrap_or(0).into(), row.get(2)?)),
                        Err(next) => {
                            from = next;
                            break;
                        }
                    }
                }
            }
            Ok(found)
        })
    }

    fn with_few_pins(&self, most: usize) -> Result<Vec<i64>> {
        self.ids(
            "SELECT id FROM clauses WHERE few_pins = 1 ORDER BY worth DESC LIMIT ?",
            params![most as i64],
        )
    }

    fn rows(&self, ids: &[i64]) -> Result<Vec<Row>> {
        self.read(|database| ids.iter().filter_map(|&id| get(database, id).transpose()).collect())
    }

    fn ids_from(&self, first: i64, most: usize) -> Result<Vec<i64>> {
        self.ids("SELECT id FROM clauses WHERE id >= ? ORDER BY id LIMIT ?", params![first, most as i64])
    }

    fn repaired(&self, request: i64) -> Result<Option<String>> {
        let query = "SELECT edges FROM repairs WHERE request = ?";
        self.read(|database| database.query_row(query, [request], |row| row.get(0)).optional())
    }

    fn size(&self) -> Result<Size> {
        self.read(|database| {
            let all = [number(database, "SELECT count(*) FROM clauses")?, bytes(database)?, limit(database)?];
            let [clauses, bytes, limit] = all.map(|number| number.max(0) as u64);
            Ok(Size { clauses, bytes, limit })
        })
    }

    fn write(&mut self, changes: &[Change], replaces: &dyn Fn(&Row, &Row) -> bool) -> Result<usize> {
        let mut write = || {
            let (writing, mut added) =
                (self.database.transaction_with_behavior(TransactionBehavior::Immediate)?, 0);
            for change in changes {
                added += usize::from(make(&writing, change, replaces)?);
            }
            evict(&writing)?;
            writing.commit().map(|()| added)
        };
        write().map_err(|cause| failed(&self.path, "write", &cause))
    }
}
