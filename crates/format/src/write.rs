//! Writing boards, for us and for the programs that they came from.

use std::collections::HashMap;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use seamstress_io::write_whole;
use serde_json::json;

use super::conventions::Renaming;
use super::layout::{Field, FileLayout, Habit};
use super::link::{VIEWER, link_keys, to_url};
use super::names::{JSON_VERSION, NUMBERING_TAG};
use super::read::UNPLACED;
use super::{Alphabet, Format, Numbering, Picture, PieceTable, ReadOptions, Reader, id};
use seamstress_core::error::{Result, refuse};
use seamstress_core::puzzle::{Board, Cell, Colour, Faces, Turn};

/// Writes `board` whole, in the format that the extension of `path` suggests, or else as a link.
///
/// The extensions of [`Picture::save`] give a picture.
pub fn write_board(path: &Path, board: &Board) -> Result<()> {
    if is_picture(path) {
        return Picture::new(board).save(path);
    }
    let mut writer = Writer::new(&board.puzzle().clone().into(), Format::for_path(path))?;
    write_whole(path, writer.text(board, None)?.as_bytes())
}

/// Whether the extension of `path` is that of a picture.
pub fn is_picture(path: &Path) -> bool {
    Picture::renderer(path).is_some()
}

/// Turns the boards of one file into text. Whatever it writes, [`Reader`] reads back to the same board.
#[derive(Debug)]
pub struct Writer {
    /// Without one, the layout says all.
    format: Option<Format>,
    layout: FileLayout,
    colours: Renaming,
    numbering: Numbering,
    /// The index and turn in that numbering of each piece that can show some faces.
    showing: HashMap<Faces, Vec<(usize, Turn)>>,
    reader: Reader,
    written: usize,
}

/// A cell with the index and turn of its piece.
type Numbers = [(Cell, Option<(usize, Turn)>)];

impl Writer {
    /// A writer for the puzzle of `table`. The other solvers' formats are only for the official puzzle.
    pub fn new(table: &PieceTable, format: Format) -> Result<Self> {
        if format.numbering().is_some() && format != Format::Et2 && !table.is_official() {
            refuse!(
                "the {format} format is only for the official puzzle. Use url, edges, json, csv, grid, hints or et2"
            );
        }
        let row = FileLayout::named(format.names()[0]).cloned().unwrap_or_default();
        Ok(Self::of(table, Some(format), FileLayout { numbering: format.numbering(), ..row }))
    }

    /// A writer of one board in a layout, whose numbers refer to the table that it names, or else the puzzle's.
    pub fn in_layout(table: &PieceTable, layout: &FileLayout) -> Result<Self> {
        if layout.is_pieces || matches!(layout.line[..], [] | [Field::Packed | Field::ByPiece]) {
            refuse!(
                "`{layout}` is not a layout that a board is written in. `convert --help` lists the formats"
            );
        }
        Ok(Self::of(table, None, layout.clone()))
    }

    fn of(table: &PieceTable, format: Option<Format>, layout: FileLayout) -> Self {
        let rank = |(numbering, sides, _): &(Numbering, _, _)| {
            (
                layout.numbering.is_some_and(|it| it != *numbering),
                layout.sides != *sides && layout.sides.is_some(),
            )
        };
        let (numbering, _, pieces) =
            table.numberings().into_iter().min_by_key(rank).expect("a puzzle has a table");
        let mut showing: HashMap<Faces, Vec<_>> = HashMap::new();
        for (index, faces) in pieces.iter().enumerate() {
            faces
                .distinct_turns()
                .for_each(|(turn, shown)| showing.entry(shown).or_default().push((index, turn)));
        }
        let (colours, reader) = (table.colours.clone(), Reader::new(table, ReadOptions::default()));
        Self { format, layout, numbering, showing, colours, reader, written: 0 }
    }

    /// The text that adds `board` to the file, with a header before the first and a newline at the end.
    pub fn text(&mut self, board: &Board, name: Option<&str>) -> Result<String> {
        if board.puzzle() != self.reader.puzzle() {
            refuse!("the board is not of {}", self.reader.puzzle().name());
        }
        let is_first = self.written == 0;
        let gap = if is_first { "" } else { "\n" };
        let is_alone = self.format.is_none() || self.layout.is_hints();
        if is_alone && !is_first {
            refuse!("a file in this layout holds only one board");
        } else if self.layout.is_hints() && board.placed() == 0 {
            refuse!("a clue file needs a piece");
        }
        self.written += 1;
        let Some(format) = self.format else { return Ok(self.laid_out(board)) };
        Ok(match format {
            Format::Url => to_url(board) + "\n",
            Format::Edges => board.edges() + "\n",
            Format::Json => to_json(board, name),
            Format::Csv => format!("{}{}", if is_first { CSV_HEADER } else { "" }, csv_row(board, name)),
            Format::Libblackwood => blackwood_link(board),
            Format::Grid | Format::Pejic => gap.to_owned() + &self.tagged(self.grid(board, 0, '/'), board),
            Format::Et2 => gap.to_owned() + &self.tagged(self.et2(board), board),
            Format::Blackwood => format!("{gap}{}\n{}", self.grid(board, 3, '/'), blackwood_link(board)),
            Format::Kajfik => gap.to_owned() + &self.kajfik(board),
            Format::E555 => self.tagged(self.e555(board, name), board),
            Format::EternityAtHome | Format::Anjou => self.solver_json(board, name),
            Format::Hints | Format::KajfikClues => self.tagged(self.laid_out(board), board),
        })
    }

    /// Numbers do not say what they refer to. If the evidence would not lead back to `board`, a comment does.
    fn tagged(&self, text: String, board: &Board) -> String {
        let read = self.reader.boards(text.as_bytes()).next().and_then(|entry| entry.layout.ok());
        if read.as_ref() == Some(board.layout()) {
            text
        } else {
            format!("# {NUMBERING_TAG}{}\n{text}", self.numbering)
        }
    }

    fn numbers(&self, board: &Board) -> Box<Numbers> {
        let mut used = vec![false; board.grid().area()];
        let mut take = |faces| {
            let copies = self.showing.get(&faces).into_iter().flatten();
            let &(index, turn) = { copies }.find(|copy| !used[copy.0]).expect("the board is legal");
            used[index] = true;
            (index, turn)
        };
        board.grid().cells().map(|cell| (cell, board.faces(cell).map(&mut take))).collect()
    }

    fn grid(&self, board: &Board, width: usize, mark: char) -> String {
        let cell = |(_, placed): &(Cell, Option<(usize, Turn)>)| match placed {
            Some((index, turn)) => format!("{:width$}{mark}{}", index + 1, turn.quarters()),
            None if mark == ':' => "0:0".into(),
            None => format!("{:>width$}/-", "---"),
        };
        let row = |cells: &Numbers| cells.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n";
        self.numbers(board).chunks(board.grid().cols()).map(row).collect()
    }

    /// Three digits a cell, as in a link's `board_pieces`.
    fn pieces(&self, board: &Board) -> String {
        self.numbers(board)
            .iter()
            .map(|(_, placed)| format!("{:03}", placed.map_or(0, |(index, _)| index + 1)))
            .collect()
    }

    /// Six characters to a cell.
    fn et2(&self, board: &Board) -> String {
        let row = |row: &str| row.split(' ').map(|cell| format!("{cell:>6}")).collect::<String>() + "\n";
        self.grid(board, 0, '/').lines().map(row).collect()
    }

    fn laid_out(&self, board: &Board) -> String {
        let (layout, grid) = (&self.layout, board.grid());
        let is_listed = |(_, placed): &&(Cell, Option<_>)| placed.is_some() || !layout.is_hints();
        let (numbers, first) = (self.numbers(board), usize::from(layout.has(Habit::CellsFrom1)));
        let row =
            |cell: Cell| if layout.has(Habit::BottomUp) { grid.rows() - 1 - cell.row() } else { cell.row() };
        let mut cells = Vec::from_iter(numbers.iter().filter(is_listed).copied());
        cells.sort_by_key(|&(cell, _)| row(cell));
        let value = |field: Field, (cell, placed): (Cell, Option<(usize, Turn)>)| {
            let piece = placed.map(|(index, _)| index + usize::from(!layout.has(Habit::PiecesFrom0)));
            let turns = placed.map(|(_, turn)| {
                if layout.has(Habit::Anticlockwise) { turn.inverse() } else { turn }.quarters()
            });
            let text = |value: Option<usize>| value.map_or("--".into(), |value| value.to_string());
            text(match field {
                Field::North | Field::East | Field::South | Field::West => {
                    let colour = board.faces(cell).unwrap_or(Faces::EMPTY).0[field as usize];
                    self.colours
                        .iter()
                        .find(|pair| *pair.1 == colour)
                        .and_then(|pair| usize::try_from(*pair.0).ok())
                }
                Field::Slashed => return format!("{}/{}", text(piece), text(turns)),
                Field::Colon => return format!("{}:{}", text(piece), text(turns)),
                Field::Piece => piece,
                Field::Turns => turns,
                Field::Row => Some(row(cell) + first),
                Field::Col => Some(cell.col() + first),
                Field::Cell => Some(row(cell) * grid.cols() + cell.col() + first),
                Field::Rows | Field::Side => Some(grid.rows()),
                Field::Cols => Some(grid.cols()),
                Field::Count => Some(cells.len()),
                Field::Breaks => Some(board.breaks().len()),
                _ => Some((field == Field::Framed).into()),
            })
        };
        let gap = if layout.has(Habit::Commas) { "," } else { " " };
        let across = if (layout.has(Habit::RowALine) || layout.is_scanned()) && !layout.is_hints() {
            grid.cols()
        } else {
            1
        };
        let line = |cells: &Numbers| {
            Vec::from_iter(
                cells.iter().flat_map(|&cell| layout.line.iter().map(move |&field| value(field, cell))),
            )
            .join(gap)
                + "\n"
        };
        let header = layout.header.iter().map(|&field| value(field, numbers[0]) + "\n");
        header.chain(cells.chunks(across).map(line)).collect()
    }

    fn kajfik(&self, board: &Board) -> String {
        let (clues, score, edges) = (board.clues_in_place().len(), board.score(), board.edges());
        let link = format!(
            "{VIEWER}puzzle=Eternity2&{}&board_pieces={}",
            link_keys(board, &edges),
            self.pieces(board)
        );
        format!("# eternity2 clues={clues} score={score}/480\n{}{edges}\n{link}\n", self.grid(board, 0, ':'))
    }

    fn e555(&self, board: &Board, name: Option<&str>) -> String {
        let grid = board.grid();
        let mut values = [vec![UNPLACED; grid.area()], vec![0; grid.area()]];
        for (cell, placed) in self.numbers(board) {
            if let Some((index, turn)) = placed {
                values[0][index] = (grid.rows() - 1 - cell.row()) * grid.cols() + cell.col();
                values[1][index] = turn.inverse().quarters();
            }
        }
        // E555 has no quoting, so the name keeps only characters that need none and start no formula.
        let keeps = |at, letter: char| letter.is_ascii_alphanumeric() || at > 0 && "-.".contains(letter);
        let name = name
            .unwrap_or("board")
            .char_indices()
            .map(|(at, letter)| if keeps(at, letter) { letter } else { '_' });
        let values: Vec<String> = values.iter().flatten().map(usize::to_string).collect();
        format!("{},{},{}\n", name.collect::<String>(), board.score(), values.join(","))
    }

    fn solver_json(&self, board: &Board, name: Option<&str>) -> String {
        let code = |(index, turn): (usize, Turn)| (4 * index + turn.quarters()) as i64;
        let codes: Vec<i64> = self.numbers(board).iter().map(|(_, placed)| placed.map_or(-1, code)).collect();
        let (name, edges, size) = (name.unwrap_or("board"), board.edges(), board.grid().rows());
        let puzzle = utf8_percent_encode(name, NON_ALPHANUMERIC);
        let mut object = json!({
            "name": name, "size": size, "score": board.score(),
            "breaks": board.grid().seams().count() - board.score(),
            "board": codes, "board_edges": edges, "board_pieces": self.pieces(board),
            "url": format!("https://eternity2.dev/viewer?puzzle={puzzle}&puzzle_size={size}&board_edges={edges}"),
        });
        if self.format == Some(Format::EternityAtHome) {
            (object["discoverer_name"], object["bucas_url"]) = ("".into(), to_url(board).into());
        }
        format!("{object}\n")
    }
}

fn blackwood_link(board: &Board) -> String {
    let colours = Alphabet::Jblackwood.colours();
    let letter = |own: char| {
        Colour::all().zip(colours).find(|(_, colour)| colour.letter() == own).map(|(his, _)| his.letter())
    };
    let edges: String = board.edges().chars().filter_map(letter).collect();
    format!("{VIEWER}puzzle=Eternity2&{}&motifs_order=jblackwood\n", link_keys(board, &edges))
}

fn to_json(board: &Board, name: Option<&str>) -> String {
    let grid = board.grid();
    let mut object = json!({
        "seamstress": JSON_VERSION, "rows": grid.rows(), "cols": grid.cols(), "score": board.score(),
        "placed": board.placed(), "breaks": board.breaks().len(), "clues": board.clues_in_place().len(),
        "id": id(board.layout(), board.puzzle()), "edges": board.edges(), "url": to_url(board),
    });
    if let Some(name) = name {
        object["name"] = name.into();
    }
    format!("{object}\n")
}

const CSV_HEADER: &str = "name,score,placed,breaks,clues,id,edges\n";

/// A field of CSV that holds a user's text.
pub fn csv_text(text: &str) -> String {
    let name = super::text::printable(text, usize::MAX);
    // An apostrophe keeps a spreadsheet from running the name as a formula, and us from taking it for a comment.
    let guard = if name.starts_with(['=', '+', '-', '@', '\'', '#', '/']) { "'" } else { "" };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

fn csv_row(board: &Board, name: Option<&str>) -> String {
    format!(
        "{},{},{},{},{},{},{}\n",
        csv_text(name.unwrap_or_default()),
        board.score(),
        board.placed(),
        board.breaks().len(),
        board.clues_in_place().len(),
        id(board.layout(), board.puzzle()),
        board.edges()
    )
}
