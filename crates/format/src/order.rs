//! Files that give an order of filling.

use std::borrow::Cow;
use std::io::Read;

use super::layout::Field;
use super::text::{before_comment, cells, is_gap, lines_of, number, printable};
use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::{Board, Cell};

const FORM: &str = "An order lists cells as `row,col`, counted from 0, or is a recipe";

pub enum OrderFile {
    /// The text of a recipe.
    Recipe(String),
    /// Distinct cells, among which is every empty one.
    Cells(Vec<Cell>),
}

/// Reads an order for filling the empty cells of `pins`.
pub fn read_order(source: impl Read, pins: &Board) -> Result<OrderFile> {
    let lines = lines_of(source, "an order")?;
    if lines
        .iter()
        .any(|line| line.split_once('=').is_some_and(|(name, _)| matches!(name.trim(), "format" | "order")))
    {
        return Ok(OrderFile::Recipe(lines.join("\n")));
    }
    let (grid, mut cells) = (pins.grid(), Vec::new());
    let mut listed_on = vec![None; grid.area()];
    for (line, [row, col]) in pairs(&lines)? {
        if row >= grid.rows() || col >= grid.cols() {
            refuse!("line {line}: the cell {row},{col} is outside the {grid} board. {FORM}");
        }
        let cell = Cell::new(row as u8, col as u8);
        if let Some(first) = listed_on[grid.index(cell)].replace(line) {
            refuse!("line {line}: the cell {row},{col} is repeated in the order. It is on line {first} too");
        }
        cells.push(cell);
    }
    if cells.is_empty() {
        refuse!("there are no cells in it. {FORM}");
    }
    let missing: Vec<Cell> =
        pins.empty_cells().cells().filter(|&cell| listed_on[grid.index(cell)].is_none()).collect();
    if let Some((cell, others)) = missing.split_first() {
        let others = if others.is_empty() { String::new() } else { format!(", and {} more", others.len()) };
        refuse!("the order leaves out the cell {},{} of the {grid} board{others}", cell.row(), cell.col());
    }
    Ok(OrderFile::Cells(cells))
}

/// Each row and column, with its line. Titles above the first are passed over, but a heading of columns is obeyed.
fn pairs(lines: &[String]) -> Result<Vec<(usize, [usize; 2])>> {
    let (mut numbers, mut heading, mut unknown, mut in_brackets) = (Vec::new(), None, None, false);
    for (line, text) in (1..).zip(lines).filter(|(_, text)| !text.starts_with("```")) {
        let text = before_comment(text);
        let words =
            text.split(|letter| is_gap(letter) || "[]()".contains(letter)).filter(|word| !word.is_empty());
        let words: Vec<&str> = words.collect();
        let is_number = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let is_damaged = heading.is_some() && words.iter().any(is_number);
        if numbers.is_empty() && !words.first().is_none_or(is_number) && !is_damaged {
            let (titles, is_table) = (cells(text), text.contains([',', ';', '\t', '|']));
            let named = Field::of_titles(&titles);
            let [row, col] = [Field::Row, Field::Col].map(|field| named.iter().position(|&own| own == field));
            let is_label = |title: &Cow<str>| title.contains('_') || title.len() == 1;
            let is_heading =
                is_table || titles.len() == 2 && (row.or(col).is_some() || titles.iter().all(is_label));
            heading =
                row.zip(col).filter(|_| is_heading).map(|(row, col)| (row, col, titles.len())).or(heading);
            let count = titles.iter().filter(|title| !title.is_empty()).count();
            unknown = Some((line, count, text)).filter(|_| is_heading && heading.is_none());
            continue;
        }
        if let Some((line, _, text)) = unknown.take_if(|_| !words.is_empty()).filter(|it| it.1 == words.len())
        {
            refuse!(
                "line {line}: the heading `{}` is not understood. Call the columns row and col, or put # before it",
                printable(text, 40)
            );
        }
        in_brackets |= text.contains('[');
        let columns = cells(text);
        let chosen = match heading {
            _ if words.is_empty() => continue,
            Some((row, col, count)) if columns.len() == count && !text.contains(['[', '(']) => {
                vec![&*columns[row], &*columns[col]]
            }
            Some((row, col, _)) if words.len() > row.max(col) => vec![words[row], words[col]],
            _ => words,
        };
        if chosen.len() % 2 == 1 && !in_brackets {
            refuse!("line {line}: `{}` is not a row and a column. {FORM}", printable(text, 40));
        }
        for word in chosen {
            let refusal = || {
                Error::new(format!("line {line}: `{}` is not a row or a column. {FORM}", printable(word, 40)))
            };
            numbers.push((line, number(word).ok_or_else(refusal)?));
        }
    }
    let (pairs, rest) = numbers.as_chunks();
    if let [(line, row)] = rest {
        refuse!("line {line}: the row {row} has no column");
    }
    Ok(pairs.iter().map(|&[(line, row), (_, col)]| (line, [row, col])).collect())
}
