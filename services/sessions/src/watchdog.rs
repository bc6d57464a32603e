//! A worker's last defence, against what counting steps cannot interrupt. It can only end the process.

use pinwheel_model::{Code, Error};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(100);
const STUCK: i32 = 71;
const BLOATED: i32 = 72;

pub fn start(patience: Duration, max_megabytes: u64) {
    std::thread::spawn(move || {
        let (mut call, mut since) = (None, Instant::now());
        loop {
            std::thread::sleep(INTERVAL);
            let now = pinwheel_script::call_under_way();
            if now.is_none() || now != call {
                (call, since) = (now, Instant::now());
            }
            if since.elapsed() > patience {
                std::process::exit(STUCK);
            }
            if resident_megabytes().is_some_and(|megabytes| megabytes > max_megabytes) {
                std::process::exit(BLOATED);
            }
        }
    });
}

/// `None` outside Linux.
fn resident_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}

/// Why a worker has ended itself, if it has.
pub fn verdict(exit_code: i32) -> Option<Error> {
    match exit_code {
        STUCK => Some(
            Error::new(Code::ScriptBudget, "A script did not return, so its session was ended.")
                .hint("Look for a sort or a search over very long strings."),
        ),
        BLOATED => {
            Some(Error::new(Code::ScriptMemory, "The game took more memory than a session may, so it was ended."))
        }
        _ => None,
    }
}
