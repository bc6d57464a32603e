use crate::compose::Compose;
use crate::process::{Process, is_running, send};
use crate::{docker, pinwheel, wait_for, wait_until};
use nix::sys::signal::Signal;
use pinwheel_examples::Example;
use pinwheel_kit::{Service, access::Token, client, client::Channel};
use serde_json::Value;
use std::collections::BTreeMap;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Mutex;
use tempfile::TempDir;

/// All five processes, ready for calls. They end on drop.
pub struct Studio {
    /// Such as `http://127.0.0.1:40123`.
    pub url: String,
    /// `host:port` by service name.
    pub grpc: BTreeMap<String, String>,
    pub http: reqwest::Client,
    /// It goes with every call of `http` and of the channels.
    token: Option<Token>,
    kind: Kind,
}

enum Kind {
    Serve(Served),
    Compose(Compose),
}

struct Served {
    supervisor: Process,
    data: TempDir,
    /// The ports of processes that were taken away. Holding them keeps the supervisor from restarting those.
    occupied: Mutex<BTreeMap<String, tokio::task::JoinHandle<()>>>,
}

impl Studio {
    /// `pinwheel serve` on free ports and an empty data folder.
    pub async fn serve() -> Self {
        Self::serve_with(&[]).await
    }

    /// The same with the examples, as a first start has them.
    pub async fn seeded() -> Self {
        Self::serve_with(&[("PINWHEEL_NO_EXAMPLES", "")]).await
    }

    pub async fn serve_with(variables: &[(&str, &str)]) -> Self {
        Self::serve_in(tempfile::tempdir().unwrap(), variables).await
    }

    pub async fn serve_in(data: TempDir, variables: &[(&str, &str)]) -> Self {
        let arguments = ["serve", "--port", "0", "--json", "--data", data.path().to_str().unwrap()];
        let mut command = pinwheel(&arguments);
        command.envs(variables.iter().copied());
        let supervisor = Process::start(command).await;
        let ready: Value = serde_json::from_str(&supervisor.first_line).unwrap();
        let grpc = serde_json::from_value(ready["grpc"].clone()).unwrap();
        let token = variables.iter().find(|(name, _)| *name == "PINWHEEL_TOKEN").and_then(|(_, it)| Token::new(it));
        let kind = Kind::Serve(Served { supervisor, data, occupied: Mutex::default() });
        Self::new(ready["url"].as_str().unwrap().to_owned(), grpc, token, kind)
    }

    /// The Compose stack around the executable, or `None` and a recorded skip without Docker.
    pub async fn compose() -> Option<Self> {
        let stack = docker::available_or_skip().then(Compose::up)?;
        let ports = Service::ALL.into_iter().zip(stack.grpc_ports);
        let grpc = ports.map(|(service, port)| (service.name().to_owned(), format!("127.0.0.1:{port}"))).collect();
        let studio = Self::new(
            format!("http://127.0.0.1:{}", stack.gateway_port),
            grpc,
            Token::new(Compose::TOKEN),
            Kind::Compose(stack),
        );
        studio.wait_until_ready().await;
        Some(studio)
    }

    fn new(url: String, grpc: BTreeMap<String, String>, token: Option<Token>, kind: Kind) -> Self {
        // An idle connection would hold up the gateway's shutdown.
        let headers = token.iter().filter_map(Token::header).map(|value| (reqwest::header::AUTHORIZATION, value));
        let http = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).default_headers(headers.collect());
        Self { url, grpc, http: http.build().unwrap(), token, kind }
    }

    pub fn token(&self) -> Option<&Token> {
        self.token.as_ref()
    }

    pub fn channel(&self, name: &str) -> Channel {
        client::channel(&self.grpc[name]).unwrap().with_token(self.token())
    }

    pub async fn sessions(&self) -> client::Sessions {
        client::sessions(self.channel("sessions"))
    }

    pub async fn projects(&self) -> client::Projects {
        client::projects(self.channel("projects"))
    }

    /// Uploads a project with its files, and answers its id.
    pub async fn store(&self, example: &Example) -> String {
        for (kind, name, bytes) in &example.files {
            let url = format!("{}/api/files/{}?name={name}", self.url, kind.as_str());
            self.http.post(url).body(bytes.clone()).send().await.unwrap().error_for_status().unwrap();
        }
        let created = self.http.post(format!("{}/api/projects", self.url)).json(&example.project).send().await.unwrap();
        let stored: Value = created.error_for_status().unwrap().json().await.unwrap();
        stored["id"].as_str().unwrap().to_owned()
    }

    /// Kills one of the five processes and keeps it down until `bring_back`.
    pub async fn take_away(&self, name: &str) {
        let served = match &self.kind {
            Kind::Serve(served) => served,
            Kind::Compose(stack) => return drop(stack.run(&["kill", name])),
        };
        let address = self.grpc.get(name).map_or(self.url.trim_start_matches("http://"), String::as_str);
        let listener = wait_for("the port is ours", async || {
            self.kill(name).await;
            TcpListener::bind(address).ok()
        });
        let listener = listener.await;
        listener.set_nonblocking(true).unwrap();
        let listener = tokio::net::TcpListener::from_std(listener).unwrap();
        let hang_up = tokio::spawn(async move { while listener.accept().await.is_ok() {} });
        served.occupied.lock().unwrap().insert(name.to_owned(), hang_up);
    }

    /// Returns once the whole studio is ready again.
    pub async fn bring_back(&self, name: &str) {
        match &self.kind {
            Kind::Serve(served) => served.occupied.lock().unwrap().remove(name).expect("it is not away").abort(),
            Kind::Compose(stack) => drop(stack.run(&["up", "--no-build", "--no-deps", "--detach", name])),
        }
        self.wait_until_ready().await;
    }

    pub async fn wait_until_ready(&self) {
        let ask = || self.http.get(format!("{}/readyz", self.url)).send();
        wait_until("the studio is ready", async || ask().await.is_ok_and(|it| it.status().is_success())).await;
    }

    /// Runs `docker compose` on this stack and returns what it printed.
    pub fn docker_compose(&self, arguments: &[&str]) -> String {
        let Kind::Compose(stack) = &self.kind else { panic!("this studio is not a Compose stack") };
        stack.run(arguments)
    }

    /// Runs a shell script in `dir`, where `docker compose` means this stack.
    pub fn compose_script(&self, script: &str, dir: &Path) {
        let Kind::Compose(stack) = &self.kind else { panic!("this studio is not a Compose stack") };
        stack.script(script, dir)
    }

    /// Kills one of the processes of `pinwheel serve`, which will start it again.
    pub async fn kill(&self, name: &str) {
        let pid = self.pid(name).await;
        if is_running(pid) {
            send(pid, Signal::SIGKILL);
        }
        wait_until("the process is gone", async || !is_running(pid)).await;
    }

    /// The newest process of that name under `pinwheel serve`.
    pub async fn pid(&self, name: &str) -> u32 {
        let started = format!("listening process={name} ");
        wait_for("the process has logged its start", async || {
            let line = self.served().supervisor.log().into_iter().rfind(|line| line.contains(&started))?;
            line.rsplit_once("pid=")?.1.parse().ok()
        })
        .await
    }

    pub fn supervisor(&mut self) -> &mut Process {
        let Kind::Serve(served) = &mut self.kind else { panic!("a Compose stack has no supervisor") };
        &mut served.supervisor
    }

    pub fn data_dir(&self) -> &Path {
        self.served().data.path()
    }

    fn served(&self) -> &Served {
        let Kind::Serve(served) = &self.kind else { panic!("this studio is not `pinwheel serve`") };
        served
    }
}
