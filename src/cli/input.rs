//! From arguments to puzzles and boards.

use seamstress::puzzle::{Board, Puzzle};
use seamstress::{Error, Result, format};

#[derive(clap::Args)]
pub struct Input {
    /// eternity2, clue1 to clue4, or a piece file
    #[arg(long, global = true, value_name = "P", default_value = "eternity2")]
    puzzle: String,
}

impl Input {
    pub fn puzzle(&self) -> Result<Puzzle> {
        match Puzzle::named(&self.puzzle) {
            Some(puzzle) => Ok(puzzle),
            None => format::read_pieces(&text(&self.puzzle)?, &self.puzzle)
                .map_err(|error| error.at(&self.puzzle)),
        }
    }

    /// The one legal board that a `FILE` argument holds.
    pub fn board(&self, file: &str) -> Result<Board> {
        let puzzle = self.puzzle()?;
        let text = if file.contains("board_edges=") { file.to_owned() } else { text(file)? };
        format::read_link(&text, &puzzle)
            .and_then(|layout| layout.to_board(&puzzle))
            .map_err(|error| error.at(file))
    }
}

fn text(file: &str) -> Result<String> {
    let read =
        if file == "-" { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(file) };
    read.map_err(|cause| Error::new(format!("{file}: cannot read it: {cause}")))
}
