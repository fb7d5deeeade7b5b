//! The README and the manual: their commands, their links, and the help that the program writes.

use std::path::{Path, PathBuf};

use crate::common::{Scratch, files_under, in_repository, seamstress};

pub fn pages() -> Vec<PathBuf> {
    let folders = ["docs", "encodings", "certificates", "instances"];
    folders
        .into_iter()
        .flat_map(|folder| files_under(folder, ".md"))
        .chain([in_repository("README.md")])
        .collect()
}

/// Runs a script in `folder` with the program on its path, until a command fails.
#[cfg(unix)]
fn shell(script: &str, folder: &Path) {
    let own = Path::new(env!("CARGO_BIN_EXE_seamstress")).parent().unwrap().display();
    let mut shell = std::process::Command::new("sh");
    shell.env("PATH", format!("{own}:{}", std::env::var("PATH").unwrap())).current_dir(folder);
    shell.env("XDG_DATA_HOME", crate::common::DATA_HOME);
    let output = shell.args(["-exc", script]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// A folder with the samples that a fresh clone has.
#[cfg(unix)]
fn fresh_clone() -> Scratch {
    let scratch = Scratch::new();
    for folder in ["instances", "certificates"] {
        std::os::unix::fs::symlink(in_repository(folder), scratch.path(folder)).unwrap();
    }
    scratch
}

/// The same, with the files that the reference pages take for the reader's own.
#[cfg(unix)]
fn readers_folder() -> Scratch {
    use seamstress::puzzle::{Puzzle, RegionSpec};
    let link = include_str!("../../instances/boards/463-five-clue.url");
    let board = seamstress::format::read_board(link.as_bytes(), &Puzzle::eternity2()).unwrap();
    let without =
        |cells: &str| board.without(&cells.parse::<RegionSpec>().unwrap().resolve(&board).unwrap()).edges();
    let scratch = fresh_clone();
    scratch.write("board.url", link);
    scratch.write("partial.url", without("rect:0,11-1,14"));
    scratch.write("prefix.url", without("cols:14-15"));
    scratch.write("row.url", without("rows:1-15"));
    let copies = "for name in best.url better.url one.url history.log; do cp board.url $name; done
        cp instances/boards/448-hasty.url old.url; cp prefix.url other.url; cp certificates/core-lrat.zip core.zip
        cp -r instances/boards/ runs; mkdir first-rows; mv row.url first-rows";
    shell(copies, scratch.0.path());
    scratch
}

/// The same command, with a hunt cut to a moment.
#[cfg(unix)]
fn hurried(line: &str) -> String {
    if let Some((first, rest)) = line.split_once(" | ") {
        return format!("{} | {}", hurried(first), hurried(rest));
    }
    let line = line.replace("cargo run --release --", "seamstress");
    let mut words = Vec::from_iter(line.split(' '));
    for (flag, value) in [("--placements", "1e4"), ("--keep", "1")] {
        if let Some(at) = words.iter().position(|&word| word == flag) {
            words[at + 1] = value;
        }
    }
    if let ["seamstress", "search" | "learn" | "repair" | "bound" | "schedule", ..]
    | ["seamstress", "campaign", "run", ..]
    | ["seamstress", "certify", _, "--grow", ..] = words[..]
    {
        if let Some(at) = words.iter().position(|&word| word == "--time") {
            words.drain(at..at + 2);
        }
        words.insert(1, "--time 0.3");
    }
    if words.starts_with(&["seamstress", "tune"]) {
        words.push("--placements 1e3 --runs 2");
    }
    words.join(" ")
}

#[cfg(unix)]
fn is_available(need: &str) -> bool {
    match need {
        "cadical" => cfg!(cadical),
        "campaign" => cfg!(feature = "campaign"),
        program => std::env::split_paths(&std::env::var("PATH").unwrap()).any(|it| it.join(program).exists()),
    }
}

#[cfg(unix)]
#[test]
fn every_command_runs_or_is_marked() {
    let mut commands = 0;
    for page in pages() {
        let is_for_newcomers =
            page == in_repository("README.md") || page.starts_with(in_repository("docs/guides"));
        let folder = if is_for_newcomers { fresh_clone() } else { readers_folder() };
        let text = std::fs::read_to_string(&page).unwrap();
        let mut before = "";
        for (nth, part) in text.split("```").enumerate() {
            let Some(script) = part.strip_prefix("sh\n").filter(|_| nth % 2 == 1) else {
                assert!(part.lines().all(|line| !line.trim().starts_with("seamstress ")), "{page:?}: {part}");
                before = part.trim_end().lines().last().unwrap_or_default();
                continue;
            };
            match before.strip_prefix("<!-- tested with: ").and_then(|need| need.strip_suffix(" -->")) {
                Some(need) if !is_available(need) => crate::common::skipped(&format!("a block needs {need}")),
                _ if before.starts_with("<!-- not tested: ") => {}
                _ => {
                    shell(&Vec::from_iter(script.lines().map(hurried)).join("\n"), folder.0.path());
                    commands += script.matches("seamstress ").count();
                }
            }
        }
    }
    assert!(commands > 40, "{commands}");
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        words.replace(' ', "-").replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?}: {link}");
            let target = std::fs::read_to_string(target).unwrap_or_default();
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            assert!(
                wanted.is_empty() || headings.any(|heading| anchor(heading) == wanted),
                "{page:?}: {link}"
            );
        }
    }
}

#[test]
fn completions_and_man_pages_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = seamstress(&["completions", shell]).out;
        assert!(script.contains("certify") && script.contains("max-breaks"), "{shell}");
    }
    assert!(seamstress(&["man"]).out.contains("seamstress\\-certify(1)"));
    let scratch = Scratch::new();
    let pages = seamstress(&["man", "-o", &scratch.path("man1"), "--json"]).json(0)["pages"].clone();
    assert_eq!(pages, Path::new(&scratch.path("man1")).read_dir().unwrap().count());
    let page = std::fs::read_to_string(scratch.path("man1/seamstress-check.1")).unwrap();
    assert!(page.contains("\n  seamstress check five\\-clue.clauses\n"), "{page}");
}
