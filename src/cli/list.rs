//! `seamstress list`.

use std::io::IsTerminal;

use seamstress::category::Category;
use seamstress::format::{id, to_url};
use seamstress::list::{Listing, Options, Row, list};
use seamstress::{Control, Result};
use seamstress_format::csv_text;

use super::category::CategoryFlag;
use super::words::counted;
use super::{Shared, Status, output, progress};

/// List all the boards in files, folders and campaigns, the best first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress list runs/ hunt/ --top 20
  seamstress list runs/ --category clean --clues all --families
  seamstress list runs/ proofs/ --nearest best.url --to csv > near.csv

With --clues, only the boards that have those clues are listed.
Exit status: 1 if a board is illegal or a certificate is rejected, and 2 if a file cannot be read. The rest are still listed.")]
pub struct Args {
    /// Files in any format, folders, campaigns, certificates, viewer links, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,
    #[command(flatten)]
    category: CategoryFlag,
    /// Only the boards that count this or more in the category
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    keep: usize,
    /// Group boards that are joined by steps of 80 cells or fewer, and list the best of each group
    #[arg(long)]
    families: bool,
    /// With --families, list every member
    #[arg(long, requires = "families")]
    members: bool,
    /// Sort by the distance from this board
    #[arg(long, value_name = "FILE")]
    nearest: Option<String>,
    /// List the best board in each category
    #[arg(long)]
    best: bool,
    /// List only the first N
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// How to print them [default: a table, which in a pipe or a file has each board's link]
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Form>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Table,
    Csv,
    Json,
    Url,
}

/// A column of the table and of CSV. In the table it is as wide as its heading.
type Column = (&'static str, fn(&Row) -> Option<usize>);

const COLUMNS: [Column; 10] = [
    ("score", |row| Some(row.counts.score)),
    ("clean", |row| Some(row.counts.clean)),
    ("prefix", |row| Some(row.counts.prefix)),
    ("interior", |row| Some(row.counts.interior)),
    ("placed", |row| Some(row.counts.placed)),
    ("breaks", |row| Some(row.counts.breaks)),
    ("clues", |row| Some(row.counts.clues)),
    ("family", |row| row.family),
    ("members", |row| row.members),
    ("distance", |row| row.distance),
];

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (control, inputs, mut options) = (shared.control(None), shared.input.inputs()?, Options::default());
    (options.category, options.keep, options.clues) = (args.category.category, args.keep, shared.clues);
    (options.families, options.members) = (args.families, args.members);
    (options.best, options.top) = (args.best, args.top);
    options.nearest = args.nearest.as_deref().map(|file| shared.input.board(file)).transpose()?;
    let listing = progress::watch(&control, || list(&inputs, &args.paths, &options, &control))?;
    listing.damaged.iter().for_each(|error| output::note(format!("error: {error}")));
    listing.refused.iter().for_each(|error| output::note(format!("warning: {error}")));
    print(&listing, args, if shared.json { Some(Form::Json) } else { args.to }, &control)?;
    if !shared.json && args.to.is_none_or(|form| form == Form::Table) {
        summary(&listing).iter().for_each(output::note);
    }
    Ok(if control.stopped() {
        output::note("stopped before the end, so boards, families or proofs may be missing");
        Status::Unknown
    } else if !listing.damaged.is_empty() {
        Status::Unusable
    } else if !listing.refused.is_empty() {
        Status::No
    } else {
        Status::Yes
    })
}

/// After a stop there is time to print so many rows.
const AFTER_A_STOP: usize = 1000;

fn print(listing: &Listing, args: &Args, form: Option<Form>, control: &Control) -> Result<()> {
    let is_used = |column: &&Column| listing.rows.first().is_none_or(|row| column.1(row).is_some());
    let columns = Vec::from_iter(COLUMNS.iter().filter(is_used));
    let has_links = form.is_none() && !std::io::stdout().is_terminal();
    let proved = listing.rows.iter().map(|row| proof(row).len()).max().filter(|&width| width > 0);
    let table = |category: &str, counts: &dyn Fn(&Column) -> String, proof: &str, place: &str| {
        let category = if args.best { format!("{category:8}  ") } else { String::new() };
        let counts = columns.iter().map(|column| format!("{:>1$}  ", counts(column), column.0.len()));
        let proof = proved.map(|width| format!("{proof:width$}  ")).unwrap_or_default();
        format!("{category}{}{proof}{place}", String::from_iter(counts))
    };
    let count = |row: &Row, column: &Column| column.1(row).unwrap_or_default().to_string();
    let line = |row: &Row| match form.unwrap_or(Form::Table) {
        Form::Table => {
            let link = if has_links { format!("  {}", to_url(&listing.board(row))) } else { String::new() };
            table(row.category.name(), &|column| count(row, column), &proof(row), &(place(row) + &link))
        }
        Form::Csv => {
            let (board, counts) = (listing.board(row), columns.iter().map(|column| count(row, column) + ","));
            let (name, file) = (csv_text(row.name.as_deref().unwrap_or_default()), csv_text(&row.file));
            let (line, counts) =
                (row.line.map(|it| it.to_string()).unwrap_or_default(), String::from_iter(counts));
            let (id, edges) = (id(board.layout(), board.puzzle()), board.edges());
            format!("{name},{file},{line},{},{counts}{},{id},{edges}", row.category, row.proved())
        }
        Form::Json => output::json(&listing.json(row)),
        Form::Url => to_url(&listing.board(row)),
    };
    let heading = match form.unwrap_or(Form::Table) {
        Form::Table if !listing.rows.is_empty() => {
            Some(table("best in", &|it| it.0.into(), "proved", "file"))
        }
        Form::Csv => {
            let counts = String::from_iter(columns.iter().map(|column| format!("{},", column.0)));
            Some(format!("name,file,line,category,{counts}proved,id,edges"))
        }
        _ => None,
    };
    for (nth, text) in heading.into_iter().chain(listing.rows.iter().map(line)).enumerate() {
        if nth > AFTER_A_STOP && control.stopped() || !output::stream(&(text + "\n"))? {
            break;
        }
    }
    Ok(())
}

fn place(row: &Row) -> String {
    match (row.line, &row.name) {
        (Some(line @ 2..), _) => format!("{}, line {line}", row.file),
        (None, Some(name)) => format!("{}, {name}", row.file),
        _ => row.file.to_string(),
    }
}

/// The largest region and the highest N that its certificates prove.
fn proof(row: &Row) -> String {
    let cells =
        row.certificates.iter().filter_map(|proof| proof.cells).max().map(|it| format!("region {it}"));
    let within =
        row.certificates.iter().filter_map(|proof| proof.within).max().map(|it| format!("within {it}"));
    Vec::from_iter(cells.into_iter().chain(within)).join(", ")
}

/// How many boards there are, and how the best that is listed stands in each category that the rows were ranked in.
fn summary(listing: &Listing) -> Vec<String> {
    let families = match listing.families {
        Some(1) => " in 1 family".into(),
        families => families.map(|count| format!(" in {count} families")).unwrap_or_default(),
    };
    let repeats = Some(listing.repeats).filter(|&count| count > 0).map(|it| counted(it, "repeat"));
    let repeats = repeats.map(|repeats| format!(", not counting {repeats}")).unwrap_or_default();
    let standing = |&category: &Category| {
        let ranked = listing.rows.iter().filter(|row| row.category == category);
        let best = ranked.min_by_key(|row| std::cmp::Reverse(row.counts.get(category)))?;
        Some(category.standing(&listing.board(best))?.to_string())
    };
    let total = format!("{}{families}{repeats}.", counted(listing.boards, "board"));
    [total].into_iter().chain(Category::ALL.iter().filter_map(standing)).collect()
}
