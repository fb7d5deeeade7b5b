//! The program's own help, which lists the commands by task.

use clap::Command;

const START: &str = "\
To begin, try `seamstress serve`, which does most of this in your browser.
`seamstress COMMAND --help` has a command's options and examples.";

/// A help template with the commands of `program` under `headings`, each of which has the names of its own.
pub fn template(program: &Command, headings: &[(&str, &[&str])]) -> String {
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut text = format!("{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{START}\n");
    for (heading, names) in headings {
        text += &format!("\n{}\n", styled(program, heading));
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            text += &format!("  {:width$}  {about}\n", command.get_name());
        }
    }
    text + &format!("\n{}\n{{options}}{{after-help}}", styled(program, "Options of every command"))
}

fn styled(program: &Command, heading: &str) -> String {
    let style = program.get_styles().get_header();
    format!("{style}{heading}:{style:#}")
}
