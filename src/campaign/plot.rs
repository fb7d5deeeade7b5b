//! A campaign's status as a plot.

use super::folder::Campaign;
use super::status::Status;
use crate::category::records;
use crate::format::HuntPlot;
use crate::steer::Forecast;

impl Campaign {
    /// The boards by score and the best against the work, with the forecast and the published records.
    pub fn plot(&self, status: &Status) -> HuntPlot {
        let (mut plot, category, now) = (HuntPlot::default(), self.category(), status.core_seconds);
        plot.title = format!("{}: {}", self.folder.display(), category.unit());
        (plot.seconds, plot.boards, plot.unrelated) =
            (now, status.by_score.clone(), status.unrelated.clone());
        plot.climb = status.climb.iter().map(|rise| (rise.best, rise.seconds)).collect();
        let times =
            |it: &Forecast| (it.score, [it.low, it.seconds, it.high].map(|more| now + more * status.cores));
        plot.forecast = status.forecast.iter().map(times).collect();
        let is_official = category.standing(&self.start).is_some();
        for record in records().iter().filter(|record| is_official && record.category == category) {
            plot.records.insert(record.count, format!("record with {}", record.clues_in_words()));
        }
        plot
    }
}
