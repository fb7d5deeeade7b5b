//! Schedules for orders that are given by name, with their times on this machine.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::case::NO_BOUNDS;
use super::order::Order;
use super::rate::rate;
use super::schedule::{Rates, Schedule, schedule};
use crate::Control;
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Held};

/// The orders that are compared unless others are given.
const ORDERS: [&str; 6] = ["default", "five-clue", "verhaard", "blackwood", "count", "scan-bottom-left"];

/// The result of [`schedule_report`].
#[doc(hidden)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScheduleReport {
    /// The score that a board must reach.
    pub target: usize,
    /// The names of the orders.
    pub orders: Vec<String>,
    /// The schedules, the best first. There is at least one.
    pub schedules: Vec<Schedule>,
    /// The placements a second that a schedule's cost is to be divided by.
    pub rate: f64,
}

/// Makes a [`schedule()`] for `orders`, which are named as in [`Options`](super::Options), or else for the usual ones.
#[doc(hidden)]
pub fn schedule_report(
    start: &Board,
    held: &Held,
    target: usize,
    orders: &[String],
    rates: Rates,
    control: &Control,
) -> Result<ScheduleReport> {
    if let Some(cell) = held.cells(start)?.cells().find(|&cell| start.get(cell).is_none()) {
        refuse!("a schedule fills the whole board, so the empty cell {cell} cannot be pinned");
    }
    let usual = ORDERS.map(String::from);
    let listed = Order::listed(if orders.is_empty() { &usual } else { orders }, start)?;
    let (orders, cells): (Vec<String>, Vec<Order>) = listed.into_iter().unzip();
    Ok(ScheduleReport {
        target,
        orders,
        schedules: schedule(start, target, &cells, rates, control)?,
        rate: rate()?,
    })
}

impl Serialize for ScheduleReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let entry = |schedule: &Schedule| {
            json!({
                "order": self.orders[schedule.order], "rates": schedule.handover.map_or("theory", |_| "measured"),
                "handover": schedule.handover, "depths": schedule.depths,
                "nodes_per_board": schedule.nodes_per_board.to_f64(), "seconds_per_board": schedule.cost.to_f64() / self.rate,
            })
        };
        let (best, mut answer) = (&self.schedules[0], entry(&self.schedules[0]));
        (answer["target"], answer["note"]) = (self.target.into(), NO_BOUNDS.into());
        (answer["recipe"], answer["compared"]) =
            (best.recipe.text().into(), self.schedules.iter().map(entry).collect());
        answer.serialize(serializer)
    }
}
