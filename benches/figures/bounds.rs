//! The ceiling that each method proves, and its time, on ever larger regions.

use seamstress::Result;
use seamstress::bound::bound;
use seamstress::puzzle::Held;

use crate::hunt::for_seconds;
use crate::{sample_board, timed};

const REGIONS: [&str; 5] = ["breaks", "rows:0-3", "cols:12-15", "cols:10-15", "interior"];
const METHODS: [&str; 4] = ["supply", "assignment", "placement", "claims"];

pub fn run() -> Result<()> {
    let board = sample_board()?;
    for name in REGIONS {
        let region = Held::default().free(&board, &name.parse()?)?;
        let mut row = format!("| `{name}` | {} |", region.len());
        for method in METHODS {
            let (found, seconds) = timed(|| bound(&board, &region, method.parse()?, &for_seconds(5, 1, 0)))?;
            row += &format!(" {} ({seconds:.2}) |", found.ceiling.score());
        }
        println!("{row}");
    }
    Ok(())
}
