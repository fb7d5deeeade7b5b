//! One thread's allowance of placements and time.

use super::harvest::Harvest;
use crate::Control;

/// How many placements are made between two reports.
const BETWEEN_REPORTS: u64 = 1 << 18;

pub(super) struct Meter<'a> {
    pub(super) control: &'a Control,
    harvest: Option<&'a Harvest<'a>>,
    limit: u64,
    made: u64,
    reported: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limit: u64, control: &'a Control, harvest: Option<&'a Harvest<'a>>) -> Self {
        Self { control, harvest, limit, made: 0, reported: 0 }
    }

    pub(super) fn made(&self) -> u64 {
        self.made
    }

    /// How many placements may still be made: none once the job is stopped.
    pub(super) fn left(&self) -> u64 {
        if self.control.stopped() { 0 } else { self.limit.saturating_sub(self.made) }
    }

    /// Counts placements by an engine that has reached `depth`.
    pub(super) fn spend(&mut self, placements: u64, depth: usize) {
        self.made += placements;
        if self.made - self.reported >= BETWEEN_REPORTS {
            self.report(depth);
        }
    }

    fn report(&mut self, depth: usize) {
        if let Some(harvest) = self.harvest {
            harvest.report(self.made - self.reported, depth, self.control);
        }
        self.reported = self.made;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report(0);
    }
}
