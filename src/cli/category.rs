//! The flag that chooses what a job counts.

use seamstress::category::Category;

#[derive(clap::Args)]
pub struct CategoryFlag {
    /// What to count: matches, clean (pieces with no break), prefix (cells with no break, row by row) or interior (matches off the frame)
    #[arg(long, value_name = "NAME", default_value = "matches")]
    pub category: Category,
}

/// The same for a hunt.
#[derive(clap::Args)]
pub struct GoalFlags {
    #[command(flatten)]
    named: CategoryFlag,
    /// Release 1's spelling of `--category clean`
    #[arg(long, hide = true, conflicts_with = "category")]
    clean: bool,
}

impl GoalFlags {
    pub fn category(&self) -> Category {
        if self.clean { Category::Clean } else { self.named.category }
    }
}
