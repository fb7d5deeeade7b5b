% Give this file and a solver's output to `seamstress decode` to get the board.
% seamstress-claim {"version":1,"language":"mzn","claim":{"format":1,"puzzle":{"rows":2,"cols":2,"pieces":"abcaaacbcbaa
% seamstress-claim baac"},"edges":"aaaaaaaacbaabaac","region":[[0,0],[0,1]],"max_breaks":1}}
int: max_breaks = 1;
array[int] of int: copies = [1,1];
% For each cell: its choices, and its neighbours in the region, or 0.
array[int] of int: first = [1,3];
array[int] of int: last = [2,4];
array[int] of int: above = [0,0];
array[int] of int: left = [0,1];
% For each choice: its kind of piece, its breaks with pins, and its colours.
array[int] of int: kind = [1,2,1,2];
array[int] of int: pin_breaks = [0,1,0,1];
array[int] of int: north = [0,0,0,0];
array[int] of int: east = [1,2,0,0];
array[int] of int: south = [2,1,1,2];
array[int] of int: west = [0,0,2,1];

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
