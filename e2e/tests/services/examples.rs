use crate::fixtures::{call, get, path_of, rename, succeed};
use pinwheel_e2e::{Studio, output_of, pinwheel};
use pinwheel_examples::{GAMES, TEMPLATES};
use pinwheel_model::types::camera;
use serde_json::{Value, json};

async fn listed(studio: &Studio) -> Vec<Value> {
    serde_json::from_value(succeed(studio, "GET /api/projects", "").await).unwrap()
}

/// How many examples it stored.
fn seed(place: &[&str]) -> usize {
    let printed = output_of(pinwheel(&["seed"]).args(place));
    let lines = Vec::from_iter(printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(lines.len(), GAMES.len());
    lines.iter().filter(|line| line["created"] == true).count()
}

async fn expect_whole(studio: &Studio, project: &Value) {
    let archive = get(studio, &format!("{}/archive", path_of(project))).await;
    assert_eq!(archive.headers()["pinwheel-missing-files"], "0");
}

#[tokio::test]
async fn a_first_start_stores_the_examples_and_only_seed_brings_a_deleted_one_back() {
    let studio = Studio::seeded().await;
    let stored = studio.projects().await.list(pinwheel_proto::ListProjectsRequest {}).await.unwrap().into_inner();
    let ids = Vec::from_iter(stored.projects.iter().map(|project| &project.id));
    assert_eq!(ids, Vec::from_iter(GAMES.iter().map(|game| &stored.seeds[game.id])));
    let projects = listed(&studio).await;
    for project in &projects {
        expect_whole(&studio, project).await;
    }

    let edits = json!({"baseRevision": 1, "edits": [rename("Mine now")]}).to_string();
    succeed(&studio, &format!("POST {}/edits", path_of(&projects[0])), edits).await;
    let changed = listed(&studio).await;
    assert_eq!(seed(&["--url", &studio.url]), 0);
    assert_eq!(listed(&studio).await, changed);

    call(&studio, &format!("DELETE {}", path_of(&projects[0])), "").await;
    studio.kill("gateway").await;
    studio.wait_until_ready().await;
    assert_eq!(listed(&studio).await, projects[1..]);
    assert_eq!(seed(&["--data", studio.data_dir().to_str().unwrap()]), 1);
    assert_eq!(listed(&studio).await.len(), GAMES.len());
}

#[tokio::test]
async fn new_projects_have_a_camera_and_templates_bring_their_files() {
    let studio = Studio::serve().await;
    assert_eq!(listed(&studio).await.len(), 0);
    let templates = TEMPLATES.iter().map(|template| format!("POST /api/templates/{}", template.id));
    for route in templates.chain(["POST /api/projects".into()]) {
        let document = succeed(&studio, &route, r#"{"name": "Mine"}"#).await;
        let project = pinwheel_catalog::load(document.to_string().as_bytes()).unwrap().project;
        let scene = pinwheel_model::ResolvedScene::new(&project, project.start_scene().unwrap());
        assert!(project.name() == "Mine" && scene.objects.iter().any(|it| it.asset_type.is(&camera::TYPE)), "{route}");
        expect_whole(&studio, &document).await;
    }
    for (route, body, code) in [
        ("POST /api/templates/nothing", r#"{"name": "Mine"}"#, "E_PROJECT_UNKNOWN"),
        ("POST /api/examples/nothing", "", "E_PROJECT_UNKNOWN"),
        ("GET /api/examples/nothing/thumbnail", "", "E_PROJECT_UNKNOWN"),
        ("POST /api/templates/platformer", "[]", "E_PARAMS_INVALID"),
        ("POST /api/templates/platformer", r#"{"name": " "}"#, "E_COMPONENT_VALUE"),
    ] {
        assert_eq!(call(&studio, route, body).await.1["code"], code, "{route} {body}");
    }
    assert_eq!(listed(&studio).await.len(), TEMPLATES.len() + 1);
}
