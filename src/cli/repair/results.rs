//! The file of `repair -o`.

use std::path::PathBuf;

use seamstress::format::{self, Format, PieceTable, Writer};
use seamstress::puzzle::Board;
use seamstress::{Error, Result};

use super::report::Repaired;
use crate::cli::Shared;

/// The file always holds the finished boards and the best so far of the one in hand.
pub struct Results {
    path: Option<PathBuf>,
    /// Absent when there is one board, which may also be saved as a picture.
    table: Option<PieceTable>,
    finished: Vec<(Board, Option<String>)>,
}

impl Results {
    pub fn new(path: Option<PathBuf>, boards: usize, shared: &Shared) -> Result<Self> {
        if let Some(path) = path.as_deref().filter(|path| boards > 1 && format::is_picture(path)) {
            return Err(Error::new("a picture holds only one board").at(path.display()));
        }
        let table = if boards > 1 { Some(shared.input.table()?.clone()) } else { None };
        Ok(Self { path, table, finished: Vec::new() })
    }

    pub fn update(&self, board: &Board, name: Option<&str>) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let Some(table) = &self.table else { return format::write_board(path, board) };
        let mut writer = Writer::new(table, Format::for_path(path))?;
        let all = self.finished.iter().map(|(board, name)| (board, name.as_deref())).chain([(board, name)]);
        let text: String = all.map(|(board, name)| writer.text(board, name)).collect::<Result<_>>()?;
        format::write_whole(path, text.as_bytes())
    }

    pub fn finish(&mut self, Repaired { job, outcome, .. }: &Repaired) -> Result<()> {
        self.update(&outcome.board, job.name.as_deref())?;
        self.finished.push((outcome.board.clone(), job.name.clone()));
        Ok(())
    }
}
