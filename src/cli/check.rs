//! `seamstress check`.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Instant;

use seamstress::check::{Certificate, Clauses, Finding};
use seamstress::puzzle::Puzzle;
use seamstress::{Control, Error, Result};
use serde_json::json;

use super::input::{open, shown};
use super::{Shared, Status, output, progress};

/// Verify a certificate or a clause file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  seamstress check proof.zip\n  seamstress check lrat.zip --export cubes\n  seamstress check five-clue.clauses\n\nWith --puzzle, a file about other pieces is rejected."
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
    let (started, control) = (Instant::now(), shared.control(None));
    let (path, name) = (Path::new(&args.file), shown(&args.file));
    let mut source = BufReader::new(open(path).map_err(|error| error.at(&name))?);
    let start = source.fill_buf().map_err(|cause| Error::new(format!("{name}: cannot read it: {cause}")))?;
    let first = start.first().copied();
    if first != Some(b'P') {
        if args.export.is_some() {
            return Err(Error::new("--export needs a certificate, which is a zip file").at(name));
        }
        if path.ends_with("claim.json") {
            output::note(
                "note: this claim is checked with no help from its proof. Give `check` the whole zip file",
            );
        }
        let neither = |error: Error| match first {
            Some(b'{') => error,
            _ => Error::new(format!("{error}. It is also not a certificate, which is a zip file")),
        };
        let clauses = Clauses::read(source, &name, None).map_err(neither)?;
        return check_clauses(&clauses, (started, &control), shared);
    }
    let on_disk = args.file != "-" && path.is_file();
    let certificate = if on_disk {
        Certificate::open(path)
    } else {
        Certificate::read(source).map_err(|error| error.at(name))
    };
    check_certificate(&certificate?, args, (started, &control), shared)
}

/// The rejection of a file that is about another puzzle than the one given to `--puzzle`.
fn other_puzzle(stated: Option<&Puzzle>, shared: &Shared) -> Result<Option<Finding>> {
    let differs = stated.zip(shared.input.named_puzzle()?).filter(|(stated, named)| *stated != named);
    Ok(differs.map(|(_, named)| Finding::Rejected(format!("it is not about the pieces of {}", named.name()))))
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

fn check_clauses(
    clauses: &Clauses,
    (started, control): (Instant, &Control),
    shared: &Shared,
) -> Result<Status> {
    let check = || progress::watch(control, || clauses.check(control));
    let (verdict, status, proof, reason) =
        in_words(other_puzzle(clauses.puzzle(), shared)?.unwrap_or_else(check));
    let puzzle = clauses.puzzle().map(|puzzle| puzzle.name());
    let sentence = puzzle.map_or("The file states no clause.".into(), |puzzle| {
        format!("On {puzzle}, every clause is a true claim. The file has {}.", clauses.len())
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
    (started, control): (Instant, &Control),
    shared: &Shared,
) -> Result<Status> {
    let (claim, ceiling) = (certificate.claim().ok(), certificate.ceiling());
    let stated = (ceiling.map(|ceiling| (ceiling.to_string(), ceiling.pins(), ceiling.region())))
        .or_else(|| claim.map(|claim| (claim.to_string(), claim.pins(), claim.region())));
    let sentence = stated.as_ref().map_or("The file states no valid claim.", |stated| &stated.0);
    let (pins, region) = stated.as_ref().map(|&(_, pins, region)| (pins, region)).unzip();
    let check = || match &args.export {
        Some(folder) => certificate.check_and_export(folder, control),
        None => Ok(certificate.check(control)),
    };
    let rejection = other_puzzle(pins.map(|pins| pins.puzzle()), shared)?;
    let (verdict, status, proof, reason) =
        in_words(rejection.map_or_else(|| progress::watch(control, check), Ok)?);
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
