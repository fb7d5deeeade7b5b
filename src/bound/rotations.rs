//! Rotation sets, found by SAT.

use std::collections::BTreeMap;

use crate::Control;
use crate::encode::{Cnf, Lit};
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Colour, Faces, Placement, Side};
use crate::sat::{Answer, Solver};

/// What came of the search for a rotation set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RotationSet {
    /// A turn for each piece, in the order of their numbers.
    Found(Vec<Placement>),
    /// There is none, so no board with these pins is perfect.
    Impossible,
    /// The job was stopped first.
    Unknown,
}

/// Turns every piece so that each colour points north as often as south, and east as often as west.
///
/// The pieces on `pins` keep their turns, and the grey sides suit the rim. The pieces of a perfect board lie so.
pub fn rotation_set(pins: &Board, control: &Control) -> Result<RotationSet> {
    let (puzzle, grid, mut cnf) = (pins.puzzle(), pins.grid(), Cnf::default());
    let mut rims: BTreeMap<[bool; 4], usize> = BTreeMap::new();
    grid.cells().for_each(|cell| *rims.entry(grid.rim(cell)).or_default() += 1);
    let mut choices: Vec<(Lit, Placement, Faces)> = Vec::new();
    for piece in puzzle.pieces() {
        let pin = grid.cells().find(|&cell| pins.get(cell).is_some_and(|pin| pin.piece == piece));
        let first = choices.len();
        for (turn, faces) in puzzle.table()[piece.index()].distinct_turns() {
            if rims.contains_key(&faces.rim()) && pin.is_none_or(|cell| pins.faces(cell) == Some(faces)) {
                let chosen = cnf.fresh();
                choices[first..].iter().for_each(|other| cnf.add([-other.0, -chosen]));
                choices.push((chosen, Placement { piece, turn }, faces));
            }
        }
        cnf.add(choices[first..].iter().map(|choice| choice.0));
    }
    let count = |cnf: &mut Cnf, shows: &dyn Fn(Faces) -> bool| {
        tally(cnf, &Vec::from_iter(choices.iter().filter(|choice| shows(choice.2)).map(|choice| choice.0)))
    };
    for (&rim, &cells) in rims.iter().filter(|(rim, _)| rim.contains(&true)) {
        let pieces = count(&mut cnf, &|faces| faces.rim() == rim);
        cnf.add(pieces.get(cells - 1).copied());
    }
    for (colour, sides) in axes() {
        let [one, other] = sides.map(|side| count(&mut cnf, &|faces| faces[side] == colour));
        for (these, those) in [(&one, &other), (&other, &one)] {
            for (index, &more) in these.iter().enumerate() {
                cnf.add([-more].into_iter().chain(those.get(index).copied()));
            }
        }
    }
    control.report("looking for a rotation set", None);
    let model = match Solver::BEST_SAT.load(&cnf, control)?.solve(&[])? {
        Answer::Model(model) => model,
        Answer::NoModel(_) => return Ok(RotationSet::Impossible),
        Answer::Stopped => return Ok(RotationSet::Unknown),
    };
    choices.retain(|choice| model.holds(choice.0));
    let showing =
        |colour: Colour, side: Side| choices.iter().filter(|choice| choice.2[side] == colour).count();
    if !choices.iter().map(|choice| choice.1.piece).eq(puzzle.pieces())
        || axes().any(|(colour, [one, other])| showing(colour, one) != showing(colour, other))
    {
        refuse!("the solver's model is not a rotation set");
    }
    Ok(RotationSet::Found(choices.iter().map(|choice| choice.1).collect()))
}

/// Each colour but grey, with each two opposite directions.
fn axes() -> impl Iterator<Item = (Colour, [Side; 2])> {
    let both = |colour| [Side::North, Side::East].map(|side| (colour, [side, side.opposite()]));
    Colour::all().skip(1).flat_map(both)
}

/// A totalizer that works both ways: literal `i`, from 0, is true exactly when more than `i` inputs are.
fn tally(cnf: &mut Cnf, inputs: &[Lit]) -> Vec<Lit> {
    if inputs.len() <= 1 {
        return inputs.to_vec();
    }
    let (left, right) = inputs.split_at(inputs.len() / 2);
    let (left, right, sum) = (tally(cnf, left), tally(cnf, right), cnf.fresh_many(inputs.len()));
    let under = |count: &[Lit], value: usize| value.checked_sub(1).map(|index| -count[index]);
    for (i, j) in (0..=left.len()).flat_map(|i| (0..=right.len()).map(move |j| (i, j))) {
        if let Some(short) = under(&sum, i + j) {
            cnf.add([under(&left, i), under(&right, j), Some(-short)].into_iter().flatten());
        }
        if let Some(over) = sum.get(i + j) {
            cnf.add([left.get(i).copied(), right.get(j).copied(), Some(-over)].into_iter().flatten());
        }
    }
    sum
}
