//! What a job can be. Each task is one call of the library, with the command that makes the same call.

use std::path::PathBuf;

use seamstress::bound::{self, Question};
use seamstress::category::Category;
use seamstress::puzzle::{Clues, Region, RegionSpec, Verdict, Within};
use seamstress::search::{self, Recipe};
use seamstress::{Control, Error, Result, certify, hint, repair};
use seamstress_core::counted;
use serde::Deserialize;

use super::desk::{self, clues_name};
use super::subject::{Answer, Subject};
use super::wire::flag;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Task {
    Repair { region: String },
    Prove { region: String },
    Bound { region: String },
    Core { region: String },
    Within { distance: usize },
    Grow,
    Search(Search),
}

#[derive(Deserialize)]
pub struct Search {
    category: Category,
    /// The clues to start from, or `None` for the open board.
    clues: Option<String>,
    recipe: String,
    keep: Option<usize>,
    stop_at: Option<usize>,
    seed: Option<u64>,
}

/// A task that has been checked, and is ready to run.
pub struct Plan {
    pub title: String,
    /// Its command, but for the flags of the puzzle, the time and the seed.
    pub words: Vec<String>,
    pub region: Region,
    /// The seed of a search, and its events file.
    pub hunt: Option<(u64, PathBuf)>,
    pub run: Run,
}

type Run = Box<dyn FnOnce(&Control) -> Result<Answer> + Send>;

impl Task {
    pub fn plan(self, subject: Subject) -> Result<Plan> {
        match self {
            Self::Repair { region } => subject.repair(&region),
            Self::Prove { region } => subject.prove(&region),
            Self::Bound { region } => subject.bound(&region),
            Self::Core { region } => subject.core(&region),
            Self::Within { distance } => subject.within(distance),
            Self::Grow => subject.grow(),
            Self::Search(search) => subject.search(search),
        }
    }
}

impl Subject {
    fn repair(self, text: &str) -> Result<Plan> {
        let mut options = repair::Options::default();
        (options.region, options.held) = (desk::region(text, &self.board)?, self.held.clone());
        let title =
            options.region.as_ref().map_or("Repair the whole board".into(), |spec| titled("Repair", spec));
        let words = self.words("repair", options.region.iter().flat_map(|spec| flag("--region", spec)))?;
        Ok(plan(title, words, Region::default(), move |control| {
            let found =
                repair::repair(&self.board, &options, control, |better| self.folder.keep(better).map(drop))?;
            let free = counted(found.region.len(), "free cell");
            let text = match found.optimal {
                true => format!("No filling of the {free} is better."),
                false => format!("A better filling of the {free} is not ruled out."),
            };
            match found.optimal {
                _ if found.board != self.board => self.better(found.board, text),
                true => Ok(Answer::new("proved", "Already the best", text)),
                false => Ok(Answer::new("unknown", "Nothing better was found", text)),
            }
        }))
    }

    fn prove(self, text: &str) -> Result<Plan> {
        let (spec, claim) = self.claim(text)?;
        let (words, options) = self.certified("certify", flag("--region", &spec))?;
        Ok(plan(titled("Prove", &spec), words, claim.region().clone(), move |control| {
            self.settled(certify::certify(&claim, &options, control)?, claim.sentence())
        }))
    }

    fn within(self, distance: usize) -> Result<Plan> {
        let claim = Within::new(&self.board, self.held.cells(&self.board)?, distance)?;
        let (words, options) = self.certified("certify", flag("--within", distance))?;
        Ok(plan(
            format!("Prove within {}", counted(distance, "cell")),
            words,
            Region::default(),
            move |control| {
                self.settled(certify::certify_within(&claim, &options, control)?, claim.to_string())
            },
        ))
    }

    fn grow(self) -> Result<Plan> {
        let pinned = Within::new(&self.board, self.held.cells(&self.board)?, 0)?.pinned().clone();
        let (words, options) = self.certified("certify", ["--grow".into()])?;
        Ok(plan("Grow a proof".into(), words, Region::default(), move |control| {
            let grown = certify::grow(&self.board, &pinned, &options, control)?;
            let sentence = grown.sentence();
            self.judged(grown.verdict, sentence, grown.certificate, None)
        }))
    }

    fn core(self, text: &str) -> Result<Plan> {
        let (spec, claim) = self.claim(text)?;
        let keep = self.held.pin.as_ref().map_or(Ok(Region::default()), |pin| pin.resolve(&self.board))?;
        let (words, options) = self.certified("core", flag("--region", &spec))?;
        Ok(plan(titled("The core of", &spec), words, claim.region().clone(), move |control| {
            let core = certify::core(&claim, &keep, &options, control)?;
            if core.verdict != Verdict::Proved {
                return self.judged(core.verdict, String::new(), None, None);
            }
            let pins = core.claim.pins().clone();
            let headline = format!("{} of {} pins remain", pins.placed(), claim.pins().placed());
            let rest =
                if core.minimal { "No other pin can go." } else { "It stopped before all were tried." };
            let (text, saved) = (format!("{} {rest}", core.claim.sentence()), self.folder.keep(&pins)?);
            Ok(Answer {
                board: Some((pins, saved)),
                certificate: core.certificate,
                ..Answer::new("core", headline, text)
            })
        }))
    }

    fn bound(self, text: &str) -> Result<Plan> {
        let spec = self.spec(text)?;
        let region = self.held.free(&self.board, &spec)?;
        let (words, options) = self.certified("bound", flag("--region", &spec))?;
        Ok(plan(titled("Bound", &spec), words, region.clone(), move |control| {
            let question = Question::Ceiling(Default::default(), options.certificate.as_deref());
            let report = bound::report(&self.board, &region, question, control)?;
            let ceiling = report.bound.expect("that was the question").ceiling;
            let text = match self.board.score() {
                score if score == ceiling.score() => format!("{ceiling} The board reaches it."),
                score => format!("{ceiling} The board scores {score}."),
            };
            let headline = format!("The ceiling is {}", ceiling.score());
            Ok(Answer { certificate: report.certificate, ..Answer::new("proved", headline, text) })
        }))
    }

    fn search(self, Search { category, clues, recipe, keep, stop_at, seed }: Search) -> Result<Plan> {
        let mut options = search::Options::default();
        options.recipe = Recipe::named(&recipe)
            .ok_or_else(|| Error::new(format!("`{recipe}` is not a built-in recipe")))?;
        let (start, mut words) = match clues.map(|clues| clues.parse::<Clues>()).transpose()? {
            Some(clues) => {
                (clues.board(self.board.puzzle()), vec!["search".into(), "--clues".into(), clues_name(clues)])
            }
            None if self.board.empty_cells().is_empty() => {
                return Err(Error::new(
                    "the open board is full. Lift the pieces that the search is to place again",
                ));
            }
            None => {
                options.held = self.held.clone();
                (self.board.clone(), self.words("search", [])?)
            }
        };
        let out = self.folder.new_folder("search")?;
        let events = out.join("events.jsonl");
        (options.category, options.keep, options.out) = (category, keep, Some(out.clone()));
        (options.signals.stop_at, options.signals.events) = (stop_at, Some(events.clone()));
        words.extend(flag("--category", category).into_iter().filter(|_| category != Category::default()));
        words.extend(flag("--recipe", &recipe).into_iter().filter(|_| recipe != "default"));
        words.extend(
            [("--keep", keep), ("--stop-at", stop_at)]
                .into_iter()
                .flat_map(|(name, value)| Some(flag(name, value?)))
                .flatten(),
        );
        // With --keep, the best board may be too low to be kept.
        options.output = keep.map(|_| out.join("best.url"));
        words.extend(options.output.iter().flat_map(|path| flag("-o", hint::path(path))));
        words.extend([flag("-o", hint::path(out.join(""))), flag("--events", hint::path(&events))].concat());
        let run = plan(format!("Search for {category}"), words, Region::default(), move |control| {
            let found = search::search(&start, &options, control, |_| Ok(()))?;
            let text = format!("It saved {} in {}.", counted(found.boards, "board"), out.display());
            let headline = format!("Best: {} {}", category.count(&found.best), category.unit());
            Ok(Answer {
                board: Some((found.best.clone(), self.folder.keep(&found.best)?)),
                ..Answer::new("done", headline, text)
            })
        });
        // A seed repeats its hunt, so each new search needs a new one.
        Ok(Plan { hunt: Some((seed.unwrap_or_else(|| fastrand::u64(1..1_000_000)), events)), ..run })
    }
}

fn plan(
    title: String,
    words: Vec<String>,
    region: Region,
    run: impl FnOnce(&Control) -> Result<Answer> + Send + 'static,
) -> Plan {
    Plan { title, words, region, hunt: None, run: Box::new(run) }
}

fn titled(verb: &str, spec: &RegionSpec) -> String {
    format!("{verb} {}", seamstress_io::printable(&spec.to_string(), 32))
}
