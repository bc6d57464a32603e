//! Logs, metrics, and what a start that fails says.

use crate::fixtures::get;
use pinwheel_e2e::{Studio, pinwheel, wait_for};
use serde_json::{Value, json};

#[tokio::test]
async fn one_request_id_runs_through_the_json_logs_and_each_process_has_metrics() {
    let mut studio = Studio::serve_with(&[("PINWHEEL_LOG_FORMAT", "json")]).await;
    let forgery = r#""}{"level":"ERROR"}"#;
    let request = studio.http.post(format!("{}/api/templates/{}", studio.url, pinwheel_examples::TEMPLATES[0].id));
    let response = request.header("x-request-id", "trace-7").json(&json!({"name": forgery})).send().await.unwrap();
    assert!(response.status() == 200 && response.headers()["x-request-id"] == "trace-7", "{response:?}");
    let calls = wait_for("the gateway has logged its answer", async || {
        let log = studio.supervisor().log();
        let lines = Vec::from_iter(log.iter().map(|line| serde_json::from_str::<Value>(line).expect(line)));
        assert!(lines.iter().all(|line| line["level"] != "ERROR" && line["timestamp"].is_string()), "{log:?}");
        let own = lines.iter().filter(|line| line["span"]["request_id"] == "trace-7");
        let calls =
            Vec::from_iter(own.filter_map(|line| Some(line["route"].as_str().or(line["method"].as_str())?.to_owned())));
        calls.contains(&"/api/templates/{id}".into()).then_some(calls)
    });
    let calls = calls.await;
    assert!(calls.contains(&"/pinwheel.v1.ProjectService/Create".into()), "{calls:?}");

    let scrape = async |name: &str| {
        studio.http.get(format!("http://{}/metrics", studio.grpc[name])).send().await.unwrap().text().await.unwrap()
    };
    let created =
        r#"pinwheel_grpc_request_duration_seconds_count{method="/pinwheel.v1.ProjectService/Create",code="Ok"} 1"#;
    assert!(scrape("projects").await.contains(created));
    assert!(scrape("sessions").await.contains("pinwheel_session_tick_lateness_seconds_bucket"));
    let page = get(&studio, "/").await;
    assert!(
        page.headers()["content-security-policy"].to_str().unwrap().contains("script-src 'self' 'wasm-unsafe-eval';")
    );
}

#[test]
fn a_taken_port_and_an_unwritable_data_folder_get_one_plain_message() {
    let (taken, folder) = (std::net::TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let (port, file) = (taken.local_addr().unwrap().port().to_string(), folder.path().join("file"));
    std::fs::write(&file, "").unwrap();
    let complaint = |port: &str, data: &std::path::Path| {
        let output = pinwheel(&["serve", "--port", port, "--data"]).arg(data).output().unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let said = complaint(&port, folder.path());
    assert!(
        said.starts_with(&format!("E_LISTEN_FAILED: Another program listens on 127.0.0.1:{port}."))
            && said.contains("--port 0"),
        "{said}"
    );
    let said = complaint("0", &file.join("data"));
    assert!(
        said.starts_with("E_IO: The data folder") && said.contains("--data") && said.lines().count() <= 2,
        "{said}"
    );
}
