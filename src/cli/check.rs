//! `seamstress check`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use seamstress::check::{Certificate, Clauses, Finding};
use seamstress::{Error, Result};
use serde_json::json;

use super::{Shared, Status, output, progress};

/// Verify a certificate or a clause file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  seamstress check proof.zip\n  seamstress check proof.zip --export cubes\n  seamstress check five-clue.clauses"
)]
pub struct Args {
    /// The certificate or clause file: a path, or - for standard input
    #[arg(value_name = "CERT")]
    file: String,
    /// Write NAME.cnf and NAME.lrat for each cube of an accepted lrat certificate, for other checkers
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (started, path) = (Instant::now(), Path::new(&args.file));
    let name = if args.file == "-" { "standard input" } else { &args.file };
    let unreadable = |cause: io::Error| Error::new(format!("{name}: cannot read it: {cause}"));
    let source: Box<dyn Read> = if args.file == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let mut source = BufReader::new(source);
    let first = source.fill_buf().map_err(unreadable)?.first().copied();
    if first != Some(b'P') {
        if args.export.is_some() {
            return Err(Error::new("--export needs a certificate, which is a zip file").at(name));
        }
        let neither = |error: Error| match first {
            Some(b'{') => error,
            _ => Error::new(format!("{error}. It is also not a certificate, which is a zip file")),
        };
        return check_clauses(&Clauses::read(source, name, None).map_err(neither)?, started, shared);
    }
    let on_disk = args.file != "-" && path.is_file();
    let certificate = if on_disk {
        Certificate::open(path)
    } else {
        Certificate::read(source).map_err(|error| error.at(name))
    };
    check_certificate(&certificate?, args, started, shared)
}

/// The verdict's name, its exit status, the grade of an accepted proof, and the reason.
fn in_words(finding: Finding) -> (&'static str, Status, Option<String>, String) {
    match finding {
        Finding::Accepted(grade) => {
            ("accepted", Status::Yes, Some(grade.to_string()), format!("the {grade} proof holds"))
        }
        Finding::Rejected(reason) => ("rejected", Status::No, None, reason),
        _ => ("unknown", Status::Unknown, None, "it was stopped before the end".into()),
    }
}

fn say_verdict(verdict: &str, reason: &str) -> Result<()> {
    let reason = reason.trim_end_matches('.').replace(char::is_control, " ");
    output::say(format!("Verdict: {verdict}, because {reason}."))
}

fn check_clauses(clauses: &Clauses, started: Instant, shared: &Shared) -> Result<Status> {
    let control = shared.control(None);
    let (verdict, status, proof, reason) = in_words(progress::watch(&control, || clauses.check(&control)));
    let puzzle = clauses.puzzle().map(|puzzle| puzzle.name());
    let sentence = puzzle.map_or("The file states no clause.".into(), |puzzle| {
        format!("On {puzzle}, each of the file's {} clauses is a true claim.", clauses.len())
    });
    if shared.json {
        output::say(json!({
            "verdict": verdict, "claim": sentence, "reason": reason, "proof": proof, "puzzle": puzzle,
            "clauses": clauses.len(), "seconds": started.elapsed().as_secs_f64(),
        }))?;
    } else {
        output::say(format!("Claim: {sentence}"))?;
        say_verdict(verdict, &reason)?;
    }
    Ok(status)
}

fn check_certificate(
    certificate: &Certificate,
    args: &Args,
    started: Instant,
    shared: &Shared,
) -> Result<Status> {
    let control = shared.control(None);
    let (verdict, status, proof, reason) = in_words(progress::watch(&control, || match &args.export {
        Some(folder) => certificate.check_and_export(folder, &control),
        None => Ok(certificate.check(&control)),
    })?);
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
    say_verdict(verdict, &reason)?;
    if let Some(folder) = args.export.as_ref().filter(|_| status == Status::Yes) {
        output::say(format!("Each cube's formula and proof are in {}.", folder.display()))?;
    }
    Ok(status)
}
