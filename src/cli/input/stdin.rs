//! Standard input. Waiting for it cannot be interrupted, so a job that is stopped meanwhile ends the program.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Once, OnceLock};
use std::time::Duration;

use seamstress::Control;

use crate::cli::{Status, output};

/// How long one read may still last once the job is stopped.
const PATIENCE: Duration = Duration::from_millis(400);

static JOB: OnceLock<Control> = OnceLock::new();
/// Goes up as a read begins and as it ends, so it is odd during one.
static READS: AtomicU64 = AtomicU64::new(0);

pub struct Stdin;

impl Stdin {
    /// Names the job that may be stopped.
    pub fn obey(control: &Control) {
        JOB.get_or_init(|| control.clone());
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        static WATCH: Once = Once::new();
        WATCH.call_once(|| drop(std::thread::Builder::new().spawn(watch)));
        READS.fetch_add(1, Ordering::Relaxed);
        let read = io::stdin().read(buffer);
        READS.fetch_add(1, Ordering::Relaxed);
        read
    }
}

fn watch() {
    loop {
        let (stopped, reads) = (JOB.get().is_some_and(Control::stopped), READS.load(Ordering::Relaxed));
        std::thread::sleep(PATIENCE);
        if stopped && reads % 2 == 1 && reads == READS.load(Ordering::Relaxed) {
            output::note("stopped while waiting for standard input");
            std::process::exit(Status::Unknown as i32);
        }
    }
}
