//! `seamstress campaign replay`.

use seamstress::campaign::Ticket;
use seamstress::{Error, Result, format};
use serde_json::json;

use super::Folder;
use crate::cli::{Shared, Status, output, progress};

/// Run a finished ticket again, and compare it with the ledger
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 the same, 1 different, 3 unknown.\n\nExample:\n  seamstress campaign replay hunt 1"
)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// The ticket's number, from 0 [default: the ticket with the best board]
    #[arg(value_name = "TICKET")]
    number: Option<u64>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (control, campaign) = (shared.control(None), args.folder.open(shared)?);
    let best = || {
        campaign
            .status()?
            .best_ticket
            .ok_or_else(|| Error::new("no ticket is finished, so none can be replayed"))
    };
    let number = args.number.map_or_else(best, Ok)?;
    let replay = progress::watch(&control, || campaign.replay(number, &control))?;
    let (verdict, status, sentence) = match replay.same {
        Some(true) => ("same", Status::Yes, "The result is the same as in the ledger."),
        Some(false) => ("different", Status::No, "The result is different."),
        None if replay.best.is_none() => ("unknown", Status::Unknown, "Unknown: it was stopped."),
        None => ("unknown", Status::Unknown, "Unknown: only the version that ran it can replay it."),
    };
    let (Ticket { root, seed, jitter, placements, .. }, best) = (replay.ticket, replay.best.as_ref());
    let jitter = f64::from(jitter) / 1000.0;
    if shared.json {
        output::say(json!({
            "verdict": verdict, "differences": replay.differences, "ticket": number,
            "root": root, "seed": seed.to_string(), "jitter": jitter, "placements": placements,
            "score": best.map(|board| board.score()), "edges": best.map(|board| board.edges()),
            "url": best.map(format::to_url),
        }))?;
    } else {
        output::say(format!(
            "Ticket {number}: root {root}, seed {seed}, jitter {jitter}, {placements} placements."
        ))?;
        output::say(sentence)?;
        replay.differences.iter().try_for_each(output::say)?;
        if let Some(board) = best {
            output::say(format!("Its best board scores {}:\n{}", board.score(), format::to_url(board)))?;
        }
    }
    Ok(status)
}
