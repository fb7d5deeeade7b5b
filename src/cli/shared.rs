//! The flags that every command takes.

use std::time::Duration;

use seamstress::Control;
use seamstress::puzzle::{Clues, Held, RegionSpec};

use super::{Status, input::Input};

const MAX_THREADS: i64 = 4096;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// Print only JSON on standard output
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub input: Input,
    /// The clues to pin: all, centre or none [default: those in place, or all without a board]
    #[arg(long, global = true, value_name = "WHICH")]
    pub clues: Option<Clues>,
    /// Cells that must keep their pieces
    #[arg(long, global = true, value_name = "REGION")]
    pub pin: Option<RegionSpec>,
    /// Stop with the best answer so far after this long: 30, 2.5s, 5m, 2h
    #[arg(long, global = true, value_name = "T", value_parser = parse_time)]
    pub time: Option<Duration>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// The seed of every random choice
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl Shared {
    pub fn held(&self) -> Held {
        let mut held = Held::default();
        (held.clues, held.pin) = (self.clues, self.pin.clone());
        held
    }

    /// The control of this run, whose clock starts now. Call it once.
    ///
    /// The first Ctrl-C or termination signal stops the job with its best answer. A second ends the program.
    pub fn control(&self, default_time: Option<Duration>) -> Control {
        let mut control = Control::new().with_seed(self.seed);
        if let Some(threads) = self.threads {
            control = control.with_threads(threads.into());
        }
        if let Some(time) = self.time.or(default_time) {
            control = control.with_time(time);
        }
        let (job, mut asked) = (control.clone(), false);
        // Where no handler can be set, a signal ends the program, and files are still whole or absent.
        let _ = ctrlc::set_handler(move || {
            if std::mem::replace(&mut asked, true) {
                std::process::exit(Status::Unknown as i32);
            }
            job.stop();
        });
        control
    }
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    let units =
        [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0), ("d", 86400.0), ("", 1.0)];
    let text = text.trim().to_lowercase();
    let with_unit = |(suffix, seconds): (&str, f64)| {
        let count: f64 = text.strip_suffix(suffix)?.trim().parse().ok()?;
        Duration::try_from_secs_f64(count * seconds).ok()
    };
    units.into_iter().find_map(with_unit).ok_or_else(|| "give seconds, or a time such as 5m or 2h".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_units() {
        let seconds = ["90", "1.5s", "5m", "2H", "250ms"].map(|text| parse_time(text).unwrap().as_secs_f64());
        assert_eq!(seconds, [90.0, 1.5, 300.0, 7200.0, 0.25]);
        for text in ["", "-1", "nan", "inf", "5 parsecs", "1e300h"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
