//! A claim as a MiniZinc model: a variable for each cell, whose value is one of the cell's choices.

use std::fmt::Display;
use std::io::{self, Write};

use super::choices::{Choice, Choices};
use crate::puzzle::{Claim, Side};

const MODEL: &str = r#"
include "global_cardinality_low_up.mzn";
include "alldifferent.mzn";

set of int: CELL = index_set(first);
array[CELL] of var 0..length(kind): choice;
constraint forall(c in CELL)(choice[c] in first[c]..last[c]);

% A table for each cell, so that no look-up is longer than the cell's own choices.
function var int: chosen(array[int] of int: table, int: c) =
  if first[c] > last[c] then 0 else array1d(first[c]..last[c], [table[i] | i in first[c]..last[c]])[choice[c]] endif;

array[CELL] of var int: piece = [chosen(kind, c) | c in CELL];
constraint if forall(k in copies)(k = 1) then alldifferent(piece)
  else global_cardinality_low_up(piece, [k | k in index_set(copies)], [0 | k in copies], copies) endif;

% A cell pays for its seams with pins, and with the cells of the region above it and to its left.
array[CELL] of var 0..4: cost = [
  chosen(pin_breaks, c)
  + (if above[c] > 0 then bool2int(chosen(north, c) != chosen(south, above[c])) else 0 endif)
  + (if left[c] > 0 then bool2int(chosen(west, c) != chosen(east, left[c])) else 0 endif)
  | c in CELL];
var 0..max_breaks: breaks = sum(cost);

solve :: int_search([if i = 1 then cost[c] else choice[c] endif | c in CELL, i in 1..2], input_order, indomain_min)
  minimize breaks;

output ["v"] ++ [" x\(choice[c])" | c in CELL] ++ ["\nbreaks = \(breaks)\n"];
"#;

pub(super) fn write(claim: &Claim, choices: &Choices, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "int: max_breaks = {};", claim.max_breaks())?;
    array(out, "copies", choices.kinds.iter().map(|kind| kind.1))?;
    writeln!(out, "% For each cell: its choices, and its neighbours in the region, or 0.")?;
    array(out, "first", choices.cells.iter().map(|cell| cell.1.start + 1))?;
    array(out, "last", choices.cells.iter().map(|cell| cell.1.end))?;
    for (name, side) in [("above", Side::North), ("left", Side::West)] {
        let place = |cell| claim.region().position(claim.grid().neighbour(cell, side)?);
        array(out, name, claim.region().cells().map(|cell| place(cell).map_or(0, |index| index + 1)))?;
    }
    writeln!(out, "% For each choice: its kind of piece, its breaks with pins, and its colours.")?;
    array(out, "kind", choices.list.iter().map(|choice| choice.kind + 1))?;
    array(out, "pin_breaks", choices.list.iter().map(|choice| choice.pin_breaks(claim)))?;
    for (name, side) in ["north", "east", "south", "west"].into_iter().zip(Side::ALL) {
        array(out, name, choices.list.iter().map(|choice: &Choice| choice.faces[side].index()))?;
    }
    out.write_all(MODEL.as_bytes())
}

fn array(out: &mut impl Write, name: &str, values: impl Iterator<Item = impl Display>) -> io::Result<()> {
    let values: Vec<String> = values.map(|value| value.to_string()).collect();
    writeln!(out, "array[int] of int: {name} = [{}];", values.join(","))
}
