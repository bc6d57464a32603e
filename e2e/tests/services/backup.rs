//! Carries out docs/backup.md.

use crate::fixtures::{call, get, large_game, mark, path_of, png, succeed};
use nix::sys::signal::Signal;
use pinwheel_e2e::{Studio, output_of, workspace_root};
use serde_json::{Value, json};
use std::process::Command;

/// Backup and restore for `pinwheel serve`, and then for Compose.
fn steps() -> [String; 4] {
    let page = std::fs::read_to_string(workspace_root().join("docs/backup.md")).unwrap();
    let blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned());
    Vec::from_iter(blocks).try_into().unwrap()
}

/// A project with patches, a named revision and a link; one in the bin; and a file.
struct Contents {
    project: String,
    file: String,
}

impl Contents {
    async fn make(studio: &Studio) -> Self {
        let project = path_of(&succeed(studio, "POST /api/projects", large_game()).await);
        succeed(studio, &format!("PUT {project}/revisions/1/name"), r#"{"name": "Start"}"#).await;
        succeed(studio, &format!("PUT {project}/link"), "").await;
        let binned = path_of(&succeed(studio, "POST /api/projects", r#"{"name": "Binned"}"#).await);
        call(studio, &format!("DELETE {binned}"), "").await;
        let file = succeed(studio, "POST /api/files/textures", png(9, 9)).await["file"].as_str().unwrap().to_owned();
        let contents = Self { project, file };
        contents.edit(studio, 1, "before").await;
        contents
    }

    async fn edit(&self, studio: &Studio, base: u64, name: &str) {
        let batch = json!({"baseRevision": base, "edits": [mark(name)]});
        succeed(studio, &format!("POST {}/edits", self.project), batch.to_string()).await;
    }

    async fn seen_in(&self, studio: &Studio) -> Vec<Value> {
        let file = get(studio, &format!("/api/files/textures/{}", self.file)).await;
        assert_eq!(file.bytes().await.unwrap(), png(9, 9));
        let parts = ["", "/revisions", "/revisions/1", "/link"].map(|part| format!("{}{part}", self.project));
        let lists = ["/api/projects", "/api/bin", "/api/files/textures"].map(String::from);
        let ask = async |path: &String| succeed(studio, &format!("GET {path}"), "").await;
        futures_util::future::join_all(parts.iter().chain(&lists).map(ask)).await
    }
}

#[tokio::test]
async fn a_data_folder_is_backed_up_and_restored() {
    let ([backup, restore, ..], shelf) = (steps(), tempfile::tempdir().unwrap());
    let run = |step: &str, data: &std::path::Path| {
        output_of(Command::new("sh").args(["-c", step]).env("PINWHEEL_DATA", data).current_dir(&shelf))
    };
    let mut studio = Studio::serve().await;
    let contents = Contents::make(&studio).await;
    let before = contents.seen_in(&studio).await;
    studio.supervisor().end_with(Signal::SIGTERM).await;
    run(&backup, studio.data_dir());

    let elsewhere = tempfile::tempdir_in(&shelf).unwrap();
    run(&restore, elsewhere.path());
    assert!(contents.seen_in(&Studio::serve_in(elsewhere, &[]).await).await == before);
}

/// Part of the test of the Compose stack, which is slow to start.
pub async fn check_compose(studio: &Studio) {
    let ([.., backup, restore], shelf) = (steps(), tempfile::tempdir().unwrap());
    let contents = Contents::make(studio).await;
    let before = contents.seen_in(studio).await;
    studio.compose_script(&backup, shelf.path());

    contents.edit(studio, 2, "after").await;
    studio.compose_script(&restore, shelf.path());
    studio.wait_until_ready().await;
    assert!(contents.seen_in(studio).await == before, "on the running stack");

    studio.docker_compose(&["down", "--volumes"]);
    studio.compose_script(&restore, shelf.path());
    studio.wait_until_ready().await;
    assert!(contents.seen_in(studio).await == before, "on a new one");
}
