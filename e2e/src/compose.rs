use crate::{executable, free_ports, output_of, workspace_root};
use pinwheel_kit::{Service, random_id};
use std::process::Command;

/// The repository's Compose stack under a name and ports of its own. It goes, volumes and all, on drop.
pub struct Compose {
    name: String,
    /// Set when the stack runs an image that is not ours to remove.
    given_image: Option<String>,
    pub gateway_port: u16,
    pub grpc_ports: [u16; 4],
}

impl Compose {
    pub const TOKEN: &str = "a token for the tests";

    pub fn up() -> Self {
        let [gateway_port, grpc_ports @ ..] = free_ports::<5>();
        let given_image = std::env::var("PINWHEEL_TEST_IMAGE").ok();
        let stack = Self { name: format!("pinwheel-test-{}", random_id()), given_image, gateway_port, grpc_ports };
        if stack.given_image.is_none() {
            let context = tempfile::tempdir().unwrap();
            std::fs::copy(executable(), context.path().join("pinwheel")).unwrap();
            std::fs::copy(workspace_root().join("deploy/Dockerfile"), context.path().join("Dockerfile")).unwrap();
            let arguments = ["build", "--network", "host", "--target", "prebuilt", "--tag", &stack.name];
            output_of(Command::new("docker").args(arguments).arg(context.path()));
        }
        stack.run(&["up", "--no-build", "--wait", "--wait-timeout", "180"]);
        stack
    }

    pub fn run(&self, arguments: &[&str]) -> String {
        output_of(&mut self.command(arguments))
    }

    /// Runs a script in which `docker compose` means this stack.
    pub fn script(&self, script: &str, dir: &std::path::Path) {
        let (settings, mut shell) = (self.command(&[]), Command::new("sh"));
        shell.envs(settings.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.env("COMPOSE_PROJECT_NAME", &self.name).env("COMPOSE_FILE", workspace_root().join("docker-compose.yml"));
        output_of(shell.args(["-c", script]).current_dir(dir));
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("docker");
        command.args(["compose", "--project-name", &self.name]).args(arguments).current_dir(workspace_root());
        command.env("PINWHEEL_IMAGE", self.given_image.as_ref().unwrap_or(&self.name));
        command.env("PORT", self.gateway_port.to_string()).env("PINWHEEL_TOKEN", Self::TOKEN);
        for (service, port) in Service::ALL.into_iter().zip(self.grpc_ports) {
            command.env(format!("PINWHEEL_{}_PORT", service.name().to_uppercase()), port.to_string());
        }
        command
    }
}

impl Drop for Compose {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Ok(logs) = self.command(&["logs", "--tail", "40"]).output()
        {
            eprintln!("{}", String::from_utf8_lossy(&logs.stdout));
        }
        self.command(&["down", "--volumes", "--timeout", "5"]).output().ok();
        if self.given_image.is_none() {
            // Without pruning, since another test's image may be built from the same layers right now.
            Command::new("docker").args(["image", "rm", "--no-prune", &self.name]).output().ok();
        }
    }
}
