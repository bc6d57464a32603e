//! The token.

use crate::fixtures::{call, refusal, succeed};
use pinwheel_e2e::{Studio, output_of, pinwheel, workspace_root};
use pinwheel_kit::access::Token;
use pinwheel_model::Code;
use prost::Message;
use reqwest::Method;
use serde_json::{Value, json};

pub const TOKEN: &str = "open sesame";

pub async fn locked_studio() -> Studio {
    Studio::serve_with(&[("PINWHEEL_TOKEN", TOKEN)]).await
}

pub fn stranger() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap()
}

/// Read from the gateway's source, so that a new one cannot be forgotten.
fn routes() -> Vec<String> {
    let source = std::fs::read_to_string(workspace_root().join("services/gateway/src/lib.rs")).unwrap();
    let fill = |part: &str| {
        part.split_once(':').map_or(part.replace(['{', '}'], ""), |(_, rest)| rest.split('|').next().unwrap().into())
    };
    let patterns = source.split(".route(\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    patterns.map(|pattern| Vec::from_iter(pattern.split('/').map(fill)).join("/")).collect()
}

#[tokio::test]
async fn every_route_refuses_a_missing_or_wrong_token_but_the_probes_and_the_login() {
    let (studio, http, mut routes) = (locked_studio().await, stranger(), routes());
    assert!(routes.len() > 20 && routes.contains(&"/api/play".into()), "{routes:?}");
    routes.retain(|route| !["/healthz", "/readyz", "/api/login"].contains(&route.as_str()));
    routes.extend(["/%61pi/projects", "/api/%70rojects", "/%6detrics", "/api/share/..%2fprojects/x"].map(String::from));
    let urls = routes.iter().map(|route| format!("{}{route}", studio.url));
    for url in urls.chain(studio.grpc.values().map(|address| format!("http://{address}/metrics"))) {
        let methods = [Method::GET, Method::POST, Method::PUT, Method::DELETE];
        for method in &methods[..if url.starts_with(&studio.url) { 4 } else { 1 }] {
            let request = || http.request(method.clone(), &url);
            for request in
                [request(), request().bearer_auth("open"), request().header("cookie", format!("pinwheel={TOKEN}"))]
            {
                let response = request.send().await.unwrap();
                assert_eq!(response.status(), 401, "{method} {url}");
                assert_eq!(response.json::<Value>().await.unwrap()["code"], "E_TOKEN_REQUIRED");
            }
        }
    }
    for open in ["/", "/healthz", "/readyz"] {
        assert_eq!(http.get(format!("{}{open}", studio.url)).send().await.unwrap().status(), 200, "{open}");
    }
    assert_eq!(call(&studio, "GET /api/projects", "").await, (200, json!([])));
}

#[tokio::test]
async fn every_rpc_refuses_a_missing_or_wrong_token_but_the_health_check() {
    let studio = locked_studio().await;
    let files = prost_types::FileDescriptorSet::decode(pinwheel_proto::DESCRIPTORS).unwrap().file;
    let services = Vec::from_iter(files.into_iter().flat_map(|file| file.service));
    assert_eq!(services.len(), studio.grpc.len());
    for service in services {
        let name = service.name().replace("Service", "s").to_lowercase();
        let paths = service.method.iter().map(|method| format!("/pinwheel.v1.{}/{}", service.name(), method.name()));
        for path in paths
            .chain(["v1", "v1alpha"].map(|it| format!("/grpc.reflection.{it}.ServerReflection/ServerReflectionInfo")))
        {
            for token in ["", "open", TOKEN] {
                let mut client = tonic::client::Grpc::new(studio.channel(&name).with_token(Token::new(token).as_ref()));
                let codec = tonic_prost::ProstCodec::<(), ()>::default();
                let answer = client.server_streaming(tonic::Request::new(()), path.parse().unwrap(), codec).await;
                let is_refused = answer.as_ref().is_err_and(|status| status.code() == tonic::Code::Unauthenticated);
                assert_eq!(is_refused, token != TOKEN, "{path} with {token:?}");
                assert!(!is_refused || refusal(answer) == Code::TokenRequired);
            }
        }
        assert!(pinwheel_kit::client::is_serving(studio.channel(&name).with_token(None)).await);
    }
}

#[tokio::test]
async fn a_browser_trades_the_token_for_a_cookie_and_a_command_reads_it_from_the_environment() {
    let (studio, http) = (locked_studio().await, stranger());
    let log_in = async |token| {
        http.post(format!("{}/api/login", studio.url)).json(&json!({"token": token})).send().await.unwrap()
    };
    assert_eq!(log_in("open").await.status(), 401);
    let cookie = log_in(TOKEN).await.headers()["set-cookie"].to_str().unwrap().to_owned();
    assert!(cookie.contains("HttpOnly; SameSite=Strict") && !cookie.contains("sesame"), "{cookie}");
    let list = || {
        http.get(format!("{}/api/projects", studio.url))
            .header("cookie", format!("a=b; {}", cookie.split(';').next().unwrap()))
    };
    assert_eq!(list().send().await.unwrap().status(), 200);
    assert_eq!(list().header("origin", "http://elsewhere.test").send().await.unwrap().status(), 403);
    let by_name = studio.http.get(format!("{}/api/projects", studio.url)).header("host", "classroom.test");
    assert_eq!(by_name.send().await.unwrap().status(), 200);

    let import = || pinwheel(&["import", "example:first-game", "--url", &studio.url]);
    assert!(import().output().unwrap().stderr.starts_with(b"E_TOKEN_REQUIRED"));
    output_of(
        import().env("PINWHEEL_TOKEN", TOKEN).env("SSL_CERT_FILE", "/dev/null").env("SSL_CERT_DIR", "/nonexistent"),
    );
    assert_eq!(succeed(&studio, "GET /api/projects", "").await.as_array().unwrap().len(), 1);
}

#[test]
fn nothing_listens_beyond_loopback_without_a_token_or_the_flag() {
    let commands = [
        &["serve", "--host", "0.0.0.0", "--port", "0"][..],
        &["service", "projects", "--listen", "0.0.0.0:0"],
        &["service", "relay", "--published-on", "0.0.0.0", "--listen", "127.0.0.1:0"],
    ];
    for arguments in commands {
        let output = pinwheel(arguments).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.stdout.is_empty() && error.starts_with("E_TOKEN_REQUIRED") && error.contains("--allow-no-token"),
            "{error}"
        );
    }
}
