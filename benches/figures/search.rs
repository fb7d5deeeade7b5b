//! The yield of each built-in recipe, and of each with one technique switched off.

use seamstress::Result;
use seamstress::category::Category;
use seamstress::puzzle::Clues;
use seamstress::search::Recipe;

use crate::hunt::{Hunt, edited, for_seconds, options};

const SCORES: [usize; 6] = [456, 458, 460, 461, 462, 464];

/// A recipe, what is taken out of it, and the edits that do so.
type Variant = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const VARIANTS: [Variant; 14] = [
    ("beam", "nothing", &[]),
    ("beam", "trunk and branches", &[("split =", "# split =")]),
    ("beam", "second looks", &[("{ top =", "# { top =")]),
    ("beam", "second cell of look-ahead", &[("root = 10", "root = 10\nlook-ahead = 1")]),
    ("beam", "look-ahead", &[("root = 10", "root = 10\nlook-ahead = 0")]),
    ("beam", "shape", &[("shape =", "# shape =")]),
    ("beam", "noise", &[("noise =", "# noise =")]),
    ("five-clue", "nothing", &[PROBE]),
    ("five-clue", "quota", &[PROBE, ("scale = 0.97", "scale = 0.01")]),
    ("five-clue", "restarts on a stall", &[PROBE, ("stalls =", "# stalls =")]),
    ("five-clue", "turn of the board", &[PROBE, ("turn = 90", "turn = 0")]),
    ("five-clue", "two breaks at once", &[PROBE, ("\"allowed\"", "\"not-at-once\"")]),
    ("five-clue", "endgame", &[PROBE, ("target = 466", "target = 480")]),
    ("five-clue", "nothing, and with a tail bound", &[PROBE, ("root = 9", "root = 9\ntail-bound = 228")]),
];

/// Too few partial boards reach depth 244 in a short run to compare anything by.
const PROBE: (&str, &str) = ("probe = 244", "probe = 236");

fn row(label: &str, recipe: Recipe, clues: Clues, seconds: u64) -> Result<()> {
    let hunt = Hunt::run(clues, &options(recipe, SCORES[0]), &for_seconds(seconds, 2, 1))?;
    let counts = SCORES.map(|score| hunt.at_least(score).to_string()).join(" | ");
    println!("| {label} | {counts} | {} | {:.0} |", hunt.outcome.best.score(), hunt.rate());
    Ok(())
}

pub fn recipes() -> Result<()> {
    for (clues, said) in [(Clues::All, "five"), (Clues::Centre, "centre")] {
        // The other categories' recipes are not for scores.
        Recipe::names()
            .filter(|name| name.parse::<Category>().is_err())
            .try_for_each(|name| row(&format!("`{name}` | {said}"), edited(name, &[])?, clues, 20))?;
    }
    Ok(())
}

pub fn techniques() -> Result<()> {
    let run =
        |(name, off, edits): Variant| row(&format!("`{name}` | {off}"), edited(name, edits)?, Clues::All, 12);
    VARIANTS.into_iter().try_for_each(run)
}
