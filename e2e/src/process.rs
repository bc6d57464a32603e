use crate::{PATIENCE, pinwheel, wait_for};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A `pinwheel` process that has printed its first line. It ends on drop.
pub struct Process {
    child: Child,
    pub first_line: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Process {
    pub async fn start(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        let mut process = Self { child, first_line: String::new(), log: Arc::default() };
        let log = process.log.clone();
        std::thread::spawn(move || {
            BufReader::new(stderr).lines().map_while(Result::ok).for_each(|line| log.lock().unwrap().push(line));
        });
        let first_line = tokio::task::spawn_blocking(|| BufReader::new(stdout).lines().next());
        let first_line = tokio::time::timeout(PATIENCE, first_line).await.expect("the process printed nothing");
        process.first_line = first_line.unwrap().expect("the process ended at once").unwrap();
        process
    }

    /// One process on a free port, ready for calls. Its address is `first_line`.
    pub async fn service(name: &str, flags: &[&str]) -> Self {
        let mut command = pinwheel(&["service", name, "--supervised", "--listen", "127.0.0.1:0"]);
        command.args(flags);
        let process = Self::start(command).await;
        if name != "gateway" {
            let is_serving = async || pinwheel_kit::client::is_serving(process.channel()).await;
            crate::wait_until(&format!("{name} is serving"), is_serving).await;
        }
        process
    }

    pub fn channel(&self) -> pinwheel_kit::client::Channel {
        pinwheel_kit::client::channel(&self.first_line).unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// What it and its children have logged so far.
    pub fn log(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }

    pub fn signal(&self, signal: Signal) {
        send(self.pid(), signal);
    }

    /// Sends the signal and waits for the exit.
    pub async fn end_with(&mut self, signal: Signal) -> ExitStatus {
        send(self.pid(), signal);
        wait_for("the process exits", async || self.child.try_wait().unwrap()).await
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("--- the log of process {} ---\n{}", self.pid(), self.log().join("\n"));
        }
        let is_alive = |child: &mut Child| matches!(child.try_wait(), Ok(None));
        if is_alive(&mut self.child) {
            send(self.pid(), Signal::SIGTERM);
            send(self.pid(), Signal::SIGCONT);
        }
        let deadline = Instant::now() + PATIENCE;
        while is_alive(&mut self.child) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        self.child.kill().ok();
    }
}

pub(crate) fn send(pid: u32, signal: Signal) {
    kill(Pid::from_raw(pid.cast_signed()), signal).ok();
}

/// A process that has ended but was not collected yet does not count.
pub fn is_running(pid: u32) -> bool {
    let state = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    kill(Pid::from_raw(pid.cast_signed()), None).is_ok() && !state.contains("State:\tZ")
}
