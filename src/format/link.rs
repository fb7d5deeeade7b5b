//! Viewer links and bare `edges`.

use crate::error::Result;
use crate::puzzle::{Board, Layout, Puzzle};

/// Reads a viewer link or bare `edges` in the default alphabet, upright if its centre clue shows how.
pub fn read_link(text: &str, puzzle: &Puzzle) -> Result<Layout> {
    let edges = text.split_once("board_edges=").map_or(text, |(_, rest)| rest);
    let layout = Layout::from_edges(puzzle.grid(), edges.split('&').next().unwrap_or_default().trim())?;
    Ok(layout.turned(layout.upright_turn(puzzle).unwrap_or_default()))
}

/// A link that shows `board` in Jef Bucas's viewer.
pub fn to_url(board: &Board) -> String {
    let grid = board.grid();
    format!(
        "https://e2.bucas.name/#board_w={}&board_h={}&board_edges={}",
        grid.cols(),
        grid.rows(),
        board.edges()
    )
}
