use crate::fixtures::{call, get, path_of, png, shader_graph, succeed};
use crate::play::Socket;
use crate::sessions::listed;
use pinwheel_e2e::Studio;
use pinwheel_examples::GAMES;
use pinwheel_proto::Clock;

#[tokio::test]
async fn the_stack_runs_unprivileged_on_loopback_and_keeps_its_data() {
    let Some(studio) = Studio::compose().await else { return };
    for name in ["gateway", "projects", "assets", "shaders", "sessions"] {
        assert_ne!(studio.docker_compose(&["exec", "-T", name, "id", "-u"]).trim(), "0", "{name}");
    }
    let ports = studio.docker_compose(&["ps", "--format", "{{.Ports}}"]);
    let published: Vec<_> = ports.split([',', '\n']).filter(|port| port.contains("->")).collect();
    assert!(published.len() == 5 && published.iter().all(|port| port.trim().starts_with("127.0.0.1:")), "{ports}");

    let examples = succeed(&studio, "GET /api/projects", "").await;
    assert_eq!(examples.as_array().unwrap().len(), GAMES.len());
    assert_eq!(call(&studio, &format!("DELETE {}", path_of(&examples[0])), "").await.0, 204);
    assert_eq!(get(&studio, &format!("/api/examples/{}/thumbnail", GAMES[0].id)).await.status(), 200);

    let project = succeed(&studio, "POST /api/projects", r#"{"name": "Kept"}"#).await;
    let file = succeed(&studio, "POST /api/files/textures", png(8, 8)).await;
    let graph = shader_graph("#ff0000", 0.0).to_string();
    for cached in [false, true] {
        assert_eq!(succeed(&studio, "POST /api/shaders/compile", graph.clone()).await["cached"], cached);
    }
    let (mut socket, game) = Socket::play(&studio, Clock::Realtime).await;
    socket.frame_where(|frame| frame.tick > 20).await;
    assert_eq!(listed(&game.sessions).await, [game.id]);

    crate::driving::check_capture(&studio).await;

    studio.take_away("projects").await;
    assert_eq!(call(&studio, "GET /api/projects", "").await.0, 503);
    studio.bring_back("projects").await;

    studio.docker_compose(&["down"]);
    studio.docker_compose(&["up", "--no-build", "--wait"]);
    studio.wait_until_ready().await;
    assert_eq!(succeed(&studio, &format!("GET {}", path_of(&project)), "").await, project);
    assert_eq!(succeed(&studio, "GET /api/projects", "").await.as_array().unwrap().len(), GAMES.len());
    let path = format!("/api/files/textures/{}", file["file"].as_str().unwrap());
    assert_eq!(get(&studio, &path).await.bytes().await.unwrap(), png(8, 8));
}
