use crate::commands::{check_failure, json_from};
use crate::fixtures::{first_game, get, path_of, succeed};
use pinwheel_e2e::{Studio, output_of, pinwheel};
use serde_json::{Value, json};

fn without_id(mut document: Value) -> Value {
    document["id"].take();
    document
}

#[tokio::test]
async fn an_archive_moves_a_project_with_its_files_and_never_overwrites() {
    let (home, away) = (Studio::serve().await, Studio::serve().await);
    let example = pinwheel_examples::find("first-game").unwrap();
    for (kind, _, bytes) in example.files.clone() {
        succeed(&home, &format!("POST /api/files/{}?name=art.png", kind.as_str()), bytes).await;
    }
    let original = succeed(&home, "POST /api/projects", first_game()).await;
    let download = get(&home, &format!("{}/archive", path_of(&original))).await;
    assert!(download.headers()["content-disposition"].to_str().unwrap().ends_with(".pinwheel"));
    let archive = download.bytes().await.unwrap();

    let bare = succeed(&away, "POST /api/archives", original.to_string()).await;
    assert_eq!(bare["repairs"][0]["code"], "E_ASSET_IO", "JSON alone lacks the files");
    assert_eq!(
        get(&away, &format!("{}/archive", path_of(&bare))).await.headers()["pinwheel-missing-files"],
        &*example.files.len().to_string()
    );

    let moved = succeed(&away, "POST /api/archives", archive.clone()).await;
    assert_eq!(without_id(moved), without_id(original.clone()));
    let files = succeed(&away, "GET /api/files/textures", "").await;
    assert_eq!((&files, &files[0]["name"]), (&succeed(&home, "GET /api/files/textures", "").await, &json!("art.png")));

    let copy = succeed(&home, "POST /api/archives", archive).await;
    assert_ne!(copy["id"], original["id"]);
    assert_eq!(succeed(&home, &format!("GET {}", path_of(&original)), "").await, original);
}

#[tokio::test]
async fn the_commands_work_on_a_folder_and_on_a_running_studio() {
    let (dir, studio) = (tempfile::tempdir().unwrap(), Studio::serve().await);
    let dir = dir.path();
    let export = |arguments: &[&str]| output_of(pinwheel(&["export"]).args(arguments).current_dir(dir));
    let name = pinwheel_examples::find("first-game").unwrap().project.name().to_owned();
    let id = json_from(dir, "import example:first-game")["id"].take();
    assert_eq!(export(&[&name]), format!("{name}.pinwheel\n"));
    check_failure(dir, &format!("export {}", id.as_str().unwrap()), "E_IO");
    std::fs::rename(dir.join(format!("{name}.pinwheel")), dir.join("a.pinwheel")).unwrap();

    let id = json_from(dir, &format!("import a.pinwheel --url {}", studio.url))["id"].take();
    assert_eq!(succeed(&studio, "GET /api/projects", "").await[0]["id"], id);
    export(&[id.as_str().unwrap(), "--output", "b.pinwheel", "--data", studio.data_dir().to_str().unwrap()]);

    let run = |game: &str| {
        let printed = json_from(dir, &format!("run {game} --capture frame.png --data nowhere"));
        (printed, image::open(dir.join("frame.png")).unwrap().into_rgba8())
    };
    let (printed, picture) = run("b.pinwheel");
    assert!(picture.pixels().any(|pixel| *pixel != picture[(0, 0)]), "the capture is blank");
    assert!((printed, picture) == run("example:first-game"));
}
