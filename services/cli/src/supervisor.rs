//! `pinwheel serve`: starts the five processes and keeps them running.

use crate::service::{GATEWAY_PORT, gateway_answers, reachable};
use crate::{print_line, process};
use futures_util::future::{join_all, select_all};
use pinwheel_kit::{Service, Shutdown, access, io_error, server};
use pinwheel_model::{Code, Error, Result};
use serde_json::{Value, json};
use std::ffi::OsString;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{ChildStdin, Command};
use tokio::time::{sleep, timeout};

const START_LIMIT: Duration = Duration::from_secs(60);
const STOP_LIMIT: Duration = Duration::from_secs(10);
const FIRST_RESTART_DELAY: Duration = Duration::from_millis(100);
const LONGEST_RESTART_DELAY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Options {
    /// The editor's port. With 0, all five processes take free ports
    #[arg(long, env = "PORT", default_value_t = GATEWAY_PORT, value_name = "N")]
    port: u16,
    /// The folder for projects and files
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    data: PathBuf,
    /// Once ready, print the addresses and process ids as one line of JSON
    #[arg(long)]
    json: bool,
    /// The editor's address. Beyond loopback it needs PINWHEEL_TOKEN, or --allow-no-token
    #[arg(long, env = "PINWHEEL_HOST", default_value_t = Ipv4Addr::LOCALHOST.into(), value_name = "IP")]
    host: IpAddr,
    /// Names, besides loopback ones, under which browsers may reach the editor
    #[arg(long, env = "PINWHEEL_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    allow_host: Vec<String>,
    #[command(flatten)]
    exposure: access::Exposure,
    #[command(flatten)]
    seeding: pinwheel_gateway::Seeding,
}

pub async fn serve(options: Options) -> Result<()> {
    let shutdown = process::shutdown_on_signal()?;
    let mut children = Vec::new();
    let outcome = shutdown.run_until_cancelled(start(&options, &mut children)).await.unwrap_or(Ok(()));
    if outcome.is_err() {
        shutdown.cancel();
    }
    join_all(children.into_iter().map(|child| child.supervise(&shutdown))).await;
    outcome
}

async fn start(options: &Options, children: &mut Vec<Child>) -> Result<()> {
    options.exposure.check(options.host, access::token())?;
    check_writable(&options.data)?;
    // Looked up once: after a rebuild, the system's answer would name the deleted file.
    let executable = std::env::current_exe().map_err(process::failed)?;
    let mut environment: Vec<(String, OsString)> = vec![
        ("PINWHEEL_DATA".into(), options.data.clone().into()),
        ("PINWHEEL_ALLOW_HOST".into(), options.allow_host.join(",").into()),
        ("PINWHEEL_ALLOW_NO_TOKEN".into(), options.exposure.allow_no_token.to_string().into()),
        ("PINWHEEL_NO_EXAMPLES".into(), options.seeding.no_examples.to_string().into()),
    ];
    let services = Service::ALL.map(|service| {
        let port = if options.port == 0 { 0 } else { service.default_port() };
        (service.name(), SocketAddr::from((Ipv4Addr::LOCALHOST, port)))
    });
    let processes = Vec::from_iter(services.into_iter().chain([("gateway", (options.host, options.port).into())]));
    for (_, address) in processes.iter().rev() {
        let hint = "Stop it, if it is an earlier Pinwheel, or pass --port 0 to take free ports.";
        server::listen(*address).map_err(|error| error.hint(hint))?;
    }
    // Each process needs only the addresses of those before it.
    for (name, address) in processes {
        let mut recipe = Recipe { executable: executable.clone(), name, address, environment: environment.clone() };
        let running = recipe.start().await?;
        environment.push((format!("PINWHEEL_{}", name.to_uppercase()), recipe.address.to_string().into()));
        children.push(Child { recipe, running });
    }
    wait_until_ready(children).await?;
    announce(children, options.json)
}

fn check_writable(data: &Path) -> Result<()> {
    let probe = data.join(format!(".{}", pinwheel_kit::random_id()));
    let outcome = std::fs::create_dir_all(data)
        .and_then(|()| std::fs::write(&probe, ""))
        .and_then(|()| std::fs::remove_file(&probe));
    outcome.map_err(|error| {
        let folder = std::path::absolute(data).unwrap_or(data.into());
        Error::new(Code::Io, format!("The data folder {} cannot be written: {error}.", folder.display()))
            .hint("Choose another with --data.")
    })
}

async fn wait_until_ready(children: &mut [Child]) -> Result<()> {
    let gateway = children[Service::ALL.len()].recipe.address;
    let ready = async {
        while !gateway_answers(gateway, "readyz").await {
            sleep(Duration::from_millis(20)).await;
        }
    };
    let exits = select_all(children.iter_mut().map(|child| Box::pin(child.running.process.wait())));
    let exited = tokio::select! {
        outcome = timeout(START_LIMIT, ready) => {
            return outcome.map_err(|_| Error::new(Code::ServiceUnavailable, "The services did not become ready."));
        }
        (_, index, _) = exits => index,
    };
    Err(children[exited].recipe.did_not_start())
}

fn announce(children: &[Child], as_json: bool) -> Result<()> {
    let (gateway, services) = children.split_last().expect("five processes were started");
    let url = format!("http://{}", reachable(gateway.recipe.address));
    if !as_json {
        return print_line(format_args!("Pinwheel is ready at {url}"));
    }
    let grpc: Value = services.iter().map(|child| (child.recipe.name, child.recipe.address.to_string())).collect();
    let pids: Value = children.iter().map(|child| (child.recipe.name, child.running.process.id())).collect();
    print_line(json!({"url": url, "grpc": grpc, "pids": pids}))
}

struct Child {
    recipe: Recipe,
    running: Running,
}

struct Recipe {
    executable: PathBuf,
    name: &'static str,
    /// After the first start, this has the port that the process really took.
    address: SocketAddr,
    environment: Vec<(String, OsString)>,
}

struct Running {
    process: tokio::process::Child,
    /// The process exits when this closes, so it cannot outlive the supervisor.
    lifeline: Option<ChildStdin>,
    since: Instant,
}

impl Recipe {
    async fn start(&mut self) -> Result<Running> {
        let mut process = Command::new(&self.executable)
            .args(["service", self.name, "--supervised", "--listen", &self.address.to_string()])
            .envs(self.environment.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .map_err(io_error(&self.executable))?;
        let mut output = BufReader::new(process.stdout.take().expect("it was piped")).lines();
        let first_line = timeout(START_LIMIT, output.next_line()).await.ok().and_then(|line| line.ok()?);
        self.address = match first_line.and_then(|line| line.parse().ok()) {
            Some(address) => address,
            None => {
                timeout(STOP_LIMIT, process.wait()).await.ok();
                return Err(self.did_not_start());
            }
        };
        Ok(Running { lifeline: process.stdin.take(), process, since: Instant::now() })
    }

    fn did_not_start(&self) -> Error {
        Error::new(Code::ServiceUnavailable, format!("The {} process did not start; its reason is above.", self.name))
    }
}

impl Child {
    async fn supervise(mut self, shutdown: &Shutdown) {
        shutdown.run_until_cancelled(self.restart_forever()).await;
        drop(self.running.lifeline.take());
        if timeout(STOP_LIMIT, self.running.process.wait()).await.is_err() {
            tracing::warn!(process = %self.recipe.name, "killing a process that did not stop");
            self.running.process.kill().await.ok();
        }
    }

    async fn restart_forever(&mut self) {
        let mut delay = FIRST_RESTART_DELAY;
        loop {
            let status = self.running.process.wait().await.map_or_else(|error| error.to_string(), |it| it.to_string());
            if self.running.since.elapsed() > LONGEST_RESTART_DELAY {
                delay = FIRST_RESTART_DELAY;
            }
            self.running = loop {
                sleep(delay).await;
                delay = LONGEST_RESTART_DELAY.min(2 * delay);
                tracing::warn!(process = %self.recipe.name, status, "restarting");
                if let Ok(running) = self.recipe.start().await {
                    break running;
                }
            };
        }
    }
}
