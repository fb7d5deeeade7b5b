//! Sizing several boards in several orders, and ranking them.

use super::case::Case;
use super::order::Order;
use super::rate::rate;
use super::tree::{Breaks, Tree};
use crate::Control;
use crate::error::{Error, Result, refuse};
use crate::puzzle::{Board, Held, RegionSpec};
use crate::recipe::Recipe;

const DEFAULT_ORDER: &str = "scan-bottom-left";
/// The most pairs of a board and an order, whose widths are all held until they are ranked.
const MOST_CASES: usize = 100_000;

/// What [`estimate`] is to size.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Each is the path of an order's file, `all`, or [built-in names](Order::names) between commas. With neither
    /// these nor recipes, the order is `scan-bottom-left`.
    pub orders: Vec<String>,
    /// Recipes whose orders and breaks are sized too, each with its name.
    pub recipes: Vec<(String, Recipe)>,
    /// If there are any, the depths from which one more break is allowed in every order.
    pub breaks: Vec<usize>,
    /// The cells to fill: the empty ones by default.
    pub region: Option<RegionSpec>,
    /// The cells that must stay as they are.
    pub held: Held,
    /// Check the theory with this many probes of the real tree.
    pub probes: Option<usize>,
    /// Give the boards at each score, down to this many breaks.
    pub scores: Option<usize>,
    /// The placements a second. By default they are [measured](rate()).
    pub rate: Option<f64>,
}

/// The result of [`estimate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// One for each board and order, as they were given.
    pub cases: Vec<Case>,
    /// Whether it got to the last before it was stopped.
    pub complete: bool,
}

impl Report {
    /// The cases, those with the fewest nodes for each solution first.
    pub fn ranked(mut self) -> Vec<Case> {
        self.cases
            .sort_by(|one, other| one.cost().partial_cmp(&other.cost()).unwrap_or(std::cmp::Ordering::Equal));
        self.cases
    }
}

/// Sizes the search of each board, which may have a name, in each order.
pub fn estimate(
    boards: impl IntoIterator<Item = Result<(Option<String>, Board)>>,
    options: &Options,
    control: &Control,
) -> Result<Report> {
    let mut report = Report { cases: Vec::new(), complete: true };
    let (cases, spec) = (&mut report.cases, options.region.clone().map_or_else(|| "empty".parse(), Ok)?);
    'boards: for entry in boards {
        let (name, board) = entry?;
        let placed = |error: Error| name.iter().fold(error, Error::at);
        let region = options.held.free(&board, &spec).map_err(placed)?;
        if region.is_empty() {
            return Err(placed(Error::new(
                "there is no cell to fill. Give a partial board, or a --region to lift",
            )));
        }
        for (nth, (order, cells, breaks)) in
            options.searches(&board.without(&region))?.into_iter().enumerate()
        {
            if cases.len() == MOST_CASES {
                refuse!(Limit: "at most {MOST_CASES} boards and orders are ranked at once");
            }
            let tree = Tree::new(&board, &region, &cells, &breaks)?;
            let funnel = if control.stopped() && !cases.is_empty() { None } else { tree.funnel(control)? };
            let Some(funnel) = funnel else {
                report.complete = false;
                break 'boards;
            };
            let sample = options.probes.map(|probes| tree.sample(probes, control));
            let scores = options.scores.filter(|_| nth == 0).map(|breaks| tree.ladder(breaks)).transpose()?;
            cases.push(Case {
                board: name.clone(),
                order,
                breaks: breaks.depths,
                funnel,
                sample,
                scores,
                rate: 0.0,
            });
        }
    }
    let rate = options.rate.map_or_else(rate, Ok)?;
    cases.iter_mut().for_each(|case| case.rate = rate);
    Ok(report)
}

impl Options {
    /// Each order for filling the empty cells of `pins`, with its name and breaks.
    fn searches(&self, pins: &Board) -> Result<Vec<(String, Order, Breaks)>> {
        let default = [DEFAULT_ORDER.to_owned()];
        let listed =
            if self.orders.is_empty() && self.recipes.is_empty() { &default } else { &self.orders[..] };
        let without_breaks = |(name, order)| (name, order, Breaks::default());
        let mut searches: Vec<_> = Order::listed(listed, pins)?.into_iter().map(without_breaks).collect();
        for (name, recipe) in &self.recipes {
            searches.push((name.clone(), Order::of(recipe, pins.grid())?, Breaks::of(recipe)));
        }
        if !self.breaks.is_empty() {
            searches.iter_mut().for_each(|search| search.2.depths.clone_from(&self.breaks));
        }
        Ok(searches)
    }
}
