//! The partial boards from which a recipe's depth-first search starts.

use fastrand::Rng;

use super::{Harvest, Hunter, Meter, Options, Plan};
use crate::Control;
use crate::error::Result;
use crate::puzzle::Board;

/// What the recipe's beam hands over in `count` attempts, with the placements that they took in all.
pub(crate) fn prefixes(
    start: &Board,
    options: &Options,
    count: usize,
    rng: &mut Rng,
    control: &Control,
) -> Result<(Vec<Board>, u64)> {
    let (plan, harvest) = (Plan::new(start, options)?, Harvest::new(options, &|_| Ok(())));
    let mut hunter = Hunter::new(&plan, &harvest, Meter::new(u64::MAX, control, None));
    let boards = (0..count).map(|_| hunter.prefix(&plan.beam, rng)).collect::<Result<_>>()?;
    Ok((boards, hunter.meter.made()))
}
