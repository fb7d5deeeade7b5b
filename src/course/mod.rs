//! How a board is to be filled: the order of the cells, what each meets, and the pieces that fit it.
//!
//! [`Course::fits`] is the one list of a cell's candidates. An engine only lays it out for its own inner loop.

mod slots;
mod steps;
mod strikes;
mod sweep;

pub use slots::{MOST_SLOTS, Slot, Slots};
pub use steps::{Across, Course, Fit, Step, greys};
pub use strikes::{Strikes, pins_to_come};
pub use sweep::{By, Corner, TAIL_ROWS, View, sweeps, sweeps_with_tail};
