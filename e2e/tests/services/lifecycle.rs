use crate::fixtures::{get, path_of, succeed};
use futures_util::stream;
use nix::sys::signal::Signal;
use pinwheel_e2e::{Process, Studio, is_running, pinwheel, wait_until};
use serde_json::Value;
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

const PROCESSES: [&str; 5] = ["projects", "assets", "shaders", "sessions", "gateway"];

/// What every gRPC service does alike.
pub async fn check_reflection_and_shutdown(mut service: Process, full_name: &str) {
    macro_rules! check_reflection {
        ($version:ident) => {{
            use tonic_reflection::pb::$version::server_reflection_client::ServerReflectionClient;
            use tonic_reflection::pb::$version::{ServerReflectionRequest, server_reflection_request::MessageRequest};
            let questions =
                [MessageRequest::ListServices("".into()), MessageRequest::FileContainingSymbol(full_name.into())]
                    .map(|question| ServerReflectionRequest { host: String::new(), message_request: Some(question) });
            let mut client = ServerReflectionClient::new(service.channel());
            let mut answers = client.server_reflection_info(stream::iter(questions)).await.unwrap().into_inner();
            let services = format!("{:?}", answers.message().await.unwrap().unwrap().message_response);
            assert!(services.contains(full_name) && services.matches("pinwheel.v1.").count() == 1, "{services}");
            let file = format!("{:?}", answers.message().await.unwrap().unwrap().message_response);
            assert!(file.contains("FileDescriptorResponse"), "{file}");
        }};
    }
    check_reflection!(v1);
    check_reflection!(v1alpha);

    let health = HealthClient::new(service.channel()).check(HealthCheckRequest { service: full_name.into() }).await;
    assert_eq!(health.unwrap().into_inner().status(), ServingStatus::Serving);
    assert!(service.end_with(Signal::SIGTERM).await.success());
}

#[tokio::test]
async fn each_killed_process_comes_back_on_its_port_with_its_data() {
    let mut studio = Studio::serve().await;
    let announced: Value = serde_json::from_str(&studio.supervisor().first_line).unwrap();
    let project = succeed(&studio, "POST /api/projects", r#"{"name": "Kept"}"#).await;
    for name in PROCESSES {
        let old = studio.pid(name).await;
        assert_eq!(announced["pids"][name], old);
        studio.kill(name).await;
        wait_until("a new process has started", async || studio.pid(name).await != old).await;
        studio.wait_until_ready().await;
    }
    assert_eq!(get(&studio, &path_of(&project)).await.json::<Value>().await.unwrap(), project);
}

#[tokio::test]
async fn no_process_outlives_the_supervisor() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let mut studio = Studio::serve().await;
        let pids = futures_util::future::join_all(PROCESSES.map(|name| studio.pid(name))).await;
        assert!(pids.iter().all(|&pid| is_running(pid)));
        assert_eq!(studio.supervisor().end_with(signal).await.success(), signal != Signal::SIGKILL);
        wait_until("every process has ended", async || !pids.iter().any(|&pid| is_running(pid))).await;
    }
}

#[test]
fn a_taken_port_is_a_coded_error() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let output = pinwheel(&["service", "gateway", "--listen", &address]).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.starts_with("E_LISTEN_FAILED") && error.contains(&address), "{error}");
}
