//! The rules that every command keeps, from one table. Nothing is timed: a command that breaks one meets the watchdog.

use std::collections::BTreeSet;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

use crate::common::{Run, Scratch, in_repository, program, seamstress};

const WATCHDOG: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It ends by itself.
    Brief,
    /// It goes on until it is stopped, and then has no answer. `-` and `pipe` are inputs that never come.
    Unknown,
    /// The same, but it has its best so far.
    Best,
    /// The same, and that is always in its file, which this command accepts.
    Keeps(&'static str),
}
use Kind::*;

/// `OUT` is a folder. The files are those of [`Desk::new`].
const COMMANDS: &[(&str, Kind)] = &[
    ("score -", Unknown),
    ("list - --families", Unknown),
    ("convert - -o OUT/it.csv", Unknown),
    ("show - -o OUT/it.svg", Unknown),
    ("layouts", Brief),
    ("generate --size 4x4 -o OUT/it", Brief),
    ("generate --size 4x4 --solution OUT/it", Brief),
    ("repair weak.url -o OUT/it", Keeps("score")),
    ("repair many.txt -o OUT/it.csv", Keeps("score")),
    ("repair - -o OUT/it", Unknown),
    ("certify good.url --region rows:8-15 -o OUT/it", Unknown),
    ("certify good.url --region rows:14 --solver ./sleeper", Unknown),
    ("check - --export OUT/it", Unknown),
    ("check pipe", Unknown),
    ("estimate --order pipe", Unknown),
    ("core good.url --region rows:8-15 -o OUT/it", Unknown),
    ("encode - --to cnf -o OUT/it", Unknown),
    ("decode row.cnf -o OUT/it", Unknown),
    ("bound good.url --region rows:4-15 --method claims -o OUT/it", Keeps("check")),
    ("search -o OUT/it", Keeps("score")),
    ("search --threads 1000 -o OUT/it/", Best),
    ("solve -o OUT/it", Unknown),
    ("tune default beam --time-each 1h", Unknown),
    ("tune default --fit --placements 1e12 -o OUT/it", Unknown),
    ("count", Unknown),
    ("learn -o OUT/it", Keeps("check")),
    ("store OUT/it --max-size 1MB", Brief),
    ("store proofs --max-size 1MB -o OUT/it", Brief),
    ("estimate - -o OUT/it.svg", Unknown),
    ("schedule --target 470 --rates theory --order blackwood -o OUT/it", Brief),
    ("campaign init OUT/it --puzzle clue2 --roots 2", Brief),
    ("campaign init other --puzzle clue2 --roots 2 -o OUT/it", Brief),
    ("campaign run hunt", Best),
    ("campaign boards hunt -o OUT/it", Brief),
    ("campaign slurm hunt --array-limit 9 -o OUT/it", Brief),
    ("serve weak.url --no-open -o OUT/it", Best),
    ("bench --quick", Brief),
    ("completions bash", Brief),
    ("man -o OUT/it", Brief),
];

fn commands() -> impl Iterator<Item = (&'static str, Kind)> {
    let features = [
        ("campaign", cfg!(feature = "campaign")),
        ("store", cfg!(feature = "campaign")),
        ("serve", cfg!(feature = "serve")),
    ];
    let is_built = move |line: &str| features.iter().all(|&(name, is_on)| is_on || !line.starts_with(name));
    COMMANDS.iter().copied().filter(move |row| is_built(row.0))
}

/// A folder to run commands in.
struct Desk(Scratch);

/// A command at work, whose standard input stays open.
struct Started<'a>(Child, &'a Desk, String);

impl Desk {
    fn new() -> Self {
        let desk = Self(Scratch::new());
        let link =
            |name| std::fs::read_to_string(in_repository(&format!("instances/boards/{name}.url"))).unwrap();
        desk.0.write("weak.url", link("448-hasty"));
        desk.0.write("good.url", link("463-five-clue"));
        desk.0.write("many.txt", format!("{}\n", "a".repeat(1024)).repeat(300));
        desk.0.script("sleeper", "sleep 1000");
        assert!(Command::new("mkfifo").arg(desk.0.path("pipe")).status().unwrap().success());
        std::fs::create_dir(desk.0.path("out")).unwrap();
        desk.run("encode weak.url --region rows:14 --to cnf -o row.cnf");
        desk.run("campaign init hunt --puzzle clue2 --roots 2 --placements 1e5 --tickets 1e9");
        desk
    }

    /// The signals in `ignored` are so from the start, and the others are not, whatever started the tests.
    fn start_with(&self, mut command: Command, line: &str, ignored: &'static [i32]) -> Started<'_> {
        let file = |name| std::fs::File::create(self.0.path(name)).unwrap();
        command.args(shlex::split(&line.replace("OUT", "out")).unwrap()).current_dir(self.0.path(""));
        command
            .env("TMPDIR", self.0.path("out"))
            .stdin(Stdio::piped())
            .stdout(file("said"))
            .stderr(file("noted"));
        // SAFETY: `signal` is safe between fork and exec.
        unsafe {
            command.pre_exec(move || {
                for signal in [SIGHUP, SIGINT, SIGTERM] {
                    libc::signal(
                        signal,
                        if ignored.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL },
                    );
                }
                Ok(())
            })
        };
        Started(command.spawn().unwrap(), self, line.into())
    }

    fn start(&self, line: &str) -> Started<'_> {
        self.start_with(program(), line, &[])
    }

    #[track_caller]
    fn run(&self, line: &str) -> Run {
        self.start(line).ended()
    }

    /// The names in `OUT` that begin with `start`.
    fn files(&self, start: &str) -> Vec<String> {
        let names =
            Path::new(&self.0.path("out")).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        names.map(|name| name.into_string().unwrap()).filter(|name| name.starts_with(start)).collect()
    }

    /// Checks what `line` came to, and that it left no draft. `OUT` is then emptied.
    fn expect(&self, run: &Run, line: &str, kind: Kind) {
        assert_eq!(run.status, if kind == Unknown { 3 } else { 0 }, "{line}: {}", run.err);
        assert_eq!(self.files("."), [""; 0], "{line}");
        match kind {
            Keeps(reader) => self.accepts(reader, line),
            Unknown => assert!(self.files("it").iter().all(|name| name == "it.resume"), "{line}"),
            Best | Brief => {}
        }
        assert!(matches!(kind, Unknown | Brief) || !run.out.is_empty(), "{line}");
        std::fs::remove_dir_all(self.0.path("out"))
            .and_then(|()| std::fs::create_dir(self.0.path("out")))
            .unwrap();
    }

    fn accepts(&self, reader: &str, line: &str) {
        let run = seamstress(&[reader, &self.0.path(&format!("out/{}", self.files("it")[0]))]);
        assert_eq!(run.status, 0, "{line}: {}{}", run.out, run.err);
    }
}

impl Started<'_> {
    fn wait_until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < WATCHDOG, "the watchdog ended `{}`", self.2);
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// The mask of signals that the system gives under this name.
    fn has(&self, mask: &str, signal: i32) -> bool {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix(mask)).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
    }

    /// Waits until it has saved something, if it is of that kind, and else until it has set up its signals.
    fn at_work(mut self, kind: Kind) -> Self {
        self.wait_until(|it| it.has("SigIgn:", libc::SIGXFSZ) && it.has("SigCgt:", SIGTERM));
        self.wait_until(|it| !matches!(kind, Keeps(_)) || !it.1.files("it").is_empty());
        self
    }

    fn signal(self, signal: i32) -> Self {
        // SAFETY: this takes no pointers, and the child has not been reaped.
        unsafe { libc::kill(self.0.id() as i32, signal) };
        self
    }

    fn ended(mut self) -> Run {
        self.wait_until(|it| it.0.try_wait().unwrap().is_some());
        let text = |name| std::fs::read_to_string(self.1.0.path(name)).unwrap();
        Run { status: self.0.wait().unwrap().code().unwrap_or(-1), out: text("said"), err: text("noted") }
    }
}

impl Drop for Started<'_> {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn the_table_has_every_command() {
    let help = seamstress(&["--help"]).out;
    let listed = help
        .lines()
        .take_while(|line| !line.starts_with("Options"))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let tabled = COMMANDS.iter().filter_map(|row| row.0.split(' ').next());
    assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(tabled));
}

#[test]
fn time_ends_every_command_and_each_clears_what_a_kill_left() {
    let desk = Desk::new();
    for (line, kind) in commands() {
        if line.contains("OUT") {
            desk.0.write("out/.seamstress-killed.tmp", "half");
        }
        let time = if kind == Brief { "1h" } else { "0.7" };
        // In so short a time, there may be nothing yet to keep.
        let expected = if line.starts_with("learn") { Best } else { kind };
        desk.expect(&desk.run(&format!("{line} --time {time}")), line, expected);
    }
}

#[test]
fn a_signal_ends_every_command_and_two_together_are_one() {
    let desk = Desk::new();
    for (line, kind) in commands().filter(|row| row.1 != Brief) {
        for signals in [&[SIGINT][..], &[SIGTERM, SIGTERM]] {
            let at_work = desk.start(&format!("{line} --time 1h")).at_work(kind);
            let send = |it, &signal| {
                std::thread::sleep(Duration::from_millis(2));
                Started::signal(it, signal)
            };
            desk.expect(&signals.iter().fold(at_work, send).ended(), line, kind);
        }
    }
}

#[test]
fn a_signal_that_was_ignored_stays_so() {
    let desk = Desk::new();
    let search = desk.start_with(program(), "search --time 1h", &[SIGHUP, SIGINT]).at_work(Best);
    assert!(search.has("SigIgn:", SIGHUP) && search.has("SigIgn:", SIGINT));
    assert_eq!(search.signal(SIGTERM).ended().status, 0);
}

#[test]
fn a_kill_leaves_the_best_so_far() {
    for (line, kind) in commands() {
        if let (Keeps(reader), desk) = (kind, std::cell::LazyCell::new(Desk::new)) {
            desk.start(&format!("{line} --time 10m")).at_work(kind).signal(SIGKILL).ended();
            desk.accepts(reader, line);
        }
    }
}

#[test]
fn the_formula_of_a_killed_solver_goes_with_the_next_run() {
    let (desk, line) = (Desk::new(), "certify good.url --region rows:14 --solver");
    let mut killed = desk.start(&format!("{line} ./sleeper"));
    killed.wait_until(|_| desk.files(".").len() >= 2);
    killed.signal(SIGKILL).ended();
    desk.0.script("quitter", "echo s UNKNOWN");
    desk.expect(&desk.run(&format!("{line} ./quitter")), line, Unknown);
}

/// Not even root can make a file in `/proc`.
#[test]
fn every_output_is_tried_before_the_work() {
    let desk = Desk::new();
    for (line, _) in commands().filter(|row| row.0.contains("OUT")) {
        for place in ["/proc", "weak.url", &"long".repeat(99)] {
            desk.run(&format!("{} --time 1h", line.replace("OUT", place))).refused(&format!("{place}/it"));
        }
    }
}

#[test]
fn more_memory_than_there_is_gets_a_refusal() {
    let desk = Desk::new();
    let beam = "order = [{ by = 'rows' }]\n[beam]\nprice = [[0, 7]]\n";
    desk.0.write("wide.toml", format!("{beam}width = 20_000_000"));
    desk.0.write(
        "look.toml",
        format!("{beam}width = 9\nsecond-looks = [{{ top = 1.0, left = 60, width = 9_000_000 }}]"),
    );
    desk.run("campaign init wide --recipe wide.toml --roots 1");
    desk.run("generate --size 32x32 -o big.txt --solution big.url");
    let capped = |line: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -v 200000; exec "$0" "$@""#, env!("CARGO_BIN_EXE_seamstress")]);
        desk.start_with(shell, &format!("{line} --threads 1"), &[]).ended()
    };
    let campaign = cfg!(feature = "campaign").then_some("campaign run wide");
    for line in ["search --recipe wide.toml", "search --recipe look.toml"].into_iter().chain(campaign) {
        capped(line).refused(" GB of memory");
    }
    assert_eq!(capped("search --recipe wide.toml --placements 1e5").status, 0);
    capped("encode big.url --puzzle big.txt --region rect:1,1-17,17 --to wcnf").refused("more memory");
}

#[test]
fn every_command_that_is_printed_works() {
    let desk = Desk::new();
    desk.run("generate --size 6x6 -o pieces.txt");
    let mirrored = |line: &str| match Vec::from_iter(line.split_whitespace())[..] {
        [north, east, south, west] if !line.starts_with('#') => format!("{north} {west} {south} {east}\n"),
        _ => format!("{line}\n"),
    };
    let pieces = std::fs::read_to_string(desk.0.path("pieces.txt")).unwrap();
    desk.0.write("-it's.txt", String::from_iter(pieces.lines().map(mirrored)));
    let puzzle = r#""--puzzle=-it's.txt" --side-order NWSE"#;
    desk.run(&format!("search {puzzle} --placements 1 --recipe default -o six.url"));
    let campaign = cfg!(feature = "campaign")
        .then_some("campaign init 'a hunt' --puzzle clue2 --tickets 1 --roots 1 --placements 99");
    let lines = [
        "repair weak.url good.url --region rows:1".into(),
        "repair weak.url --region rows:0-1 --output=-best.url".into(),
        "repair --region cols:15 --list good.url -o list.url".into(),
        format!("repair six.url {puzzle} --region rows:0-1"),
        format!("schedule {puzzle} --target 56 --rates theory -o default"),
    ];
    let mut certificates = 0;
    for line in lines.into_iter().chain(campaign.map(String::from)) {
        let run = desk.run(&line);
        let hints =
            Vec::from_iter(run.out.lines().filter_map(|line| Some(line.split_once(": seamstress ")?.1)));
        assert!(!hints.is_empty(), "{line}: {}{}", run.out, run.err);
        for hint in hints {
            certificates += usize::from(hint.starts_with("certify"));
            let run = desk
                .run(&format!("{hint} {}", if hint.starts_with("search") { "--placements 99" } else { "" }));
            assert_eq!(run.status, 0, "{hint}: {}", run.err);
        }
    }
    let names = desk.0.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(names.filter(|path| path.extension().is_some_and(|it| it == "zip")).count(), certificates);
}
