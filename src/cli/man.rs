//! `seamstress man`.

use std::path::PathBuf;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use seamstress::{Error, Result, format};
use serde_json::json;

use super::folder::{OutFlag, parse_folder};
use super::{Shared, Status};

/// Print the man page, or save one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seamstress man -o man/man1")]
pub struct Args {
    /// Save seamstress.1, seamstress-repair.1 and the rest in this folder
    #[arg(short, long, value_name = "DIR", value_parser = parse_folder)]
    output: Option<PathBuf>,
    #[command(flatten)]
    out: OutFlag,
}

pub fn run(args: &Args, shared: &Shared, program: Command) -> Result<Status> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let Some(folder) = &args.out.or(args.output.as_ref())? else {
        let text = page(&program);
        return shared.answer(&json!({"text": text}), || text.trim_end()).map(|()| Status::Yes);
    };
    seamstress_io::try_folder(folder)?;
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("make", folder, &cause))?;
    let (mut commands, mut pages) = (vec![&program], 0);
    while let Some(command) = commands.pop() {
        format::write_whole(
            &folder.join(Man::new(command.clone()).get_filename()),
            page(command).as_bytes(),
        )?;
        commands.extend(command.get_subcommands());
        pages += 1;
    }
    shared.answer(&json!({"pages": pages}), || format!("Saved {pages} pages in {}.", folder.display()))?;
    Ok(Status::Yes)
}

/// The text after the options is set line for line, since filling it would join the examples up.
fn page(command: &Command) -> String {
    let (mut text, mut notes) = (Vec::new(), Roff::new());
    let man = Man::new(command.clone().after_help(None::<&str>));
    man.source(concat!("seamstress ", env!("CARGO_PKG_VERSION")))
        .render(&mut text)
        .expect("memory takes any text");
    notes.control("SH", ["NOTES"]).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        notes.text([roman(line)]);
    }
    String::from_utf8_lossy(&text).into_owned() + &notes.control("fi", []).render()
}
