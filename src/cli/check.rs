//! `seamstress check`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use seamstress::Result;
use seamstress::check::{Certificate, Finding};
use serde_json::json;

use super::{Shared, Status, output, progress};

/// Verify a certificate
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  seamstress check proof.zip\n  seamstress check proof.zip --export cubes"
)]
pub struct Args {
    /// The certificate: a path, or - for standard input
    #[arg(value_name = "CERT")]
    file: String,
    /// Write NAME.cnf and NAME.lrat for each cube of an accepted lrat certificate, for other checkers
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let started = Instant::now();
    let certificate = match args.file.as_str() {
        "-" => Certificate::read(std::io::stdin()).map_err(|error| error.at("standard input"))?,
        path => Certificate::open(Path::new(path))?,
    };
    let control = shared.control(None);
    let finding = progress::watch(&control, || match &args.export {
        Some(folder) => certificate.check_and_export(folder, &control),
        None => Ok(certificate.check(&control)),
    })?;
    let (verdict, status, proof, reason) = match finding {
        Finding::Accepted(grade) => {
            ("accepted", Status::Yes, Some(grade.to_string()), format!("the {grade} proof holds"))
        }
        Finding::Rejected(reason) => ("rejected", Status::No, None, reason),
        _ => ("unknown", Status::Unknown, None, "it was stopped before the end".into()),
    };
    let (claim, ceiling) = (certificate.claim().ok(), certificate.ceiling());
    let stated = (ceiling.map(|ceiling| (ceiling.to_string(), ceiling.pins(), ceiling.region())))
        .or_else(|| claim.map(|claim| (claim.to_string(), claim.pins(), claim.region())));
    let sentence = stated.as_ref().map_or("The file states no valid claim.", |stated| &stated.0);
    let (pins, region) = stated.as_ref().map(|&(_, pins, region)| (pins, region)).unzip();
    if shared.json {
        output::say(json!({
            "verdict": verdict, "claim": sentence, "reason": reason, "proof": proof,
            "puzzle": pins.map(|pins| pins.puzzle().name()), "edges": pins.map(|pins| pins.edges()),
            "region": region, "max_breaks": claim.map(|claim| claim.max_breaks()),
            "bound": ceiling.map(|ceiling| ceiling.score()), "seconds": started.elapsed().as_secs_f64(),
        }))?;
        return Ok(status);
    }
    output::say(format!("Claim: {sentence}"))?;
    if let Some((pins, region)) = pins.zip(region) {
        output::say(format!("Region: {region}\nPins: {}", seamstress::format::to_url(pins)))?;
    }
    output::say(format!(
        "Verdict: {verdict}, because {}.",
        reason.trim_end_matches('.').replace(char::is_control, " ")
    ))?;
    if let Some(folder) = args.export.as_ref().filter(|_| status == Status::Yes) {
        output::say(format!("Each cube's formula and proof are in {}.", folder.display()))?;
    }
    Ok(status)
}
