//! Each service gets a small file system of its own, in a mount namespace.

use crate::fixtures::{mark, marks, png, refusal};
use crate::projects::{create, edit, load};
use pinwheel_e2e::{Process, pinwheel, skip, wait_until};
use pinwheel_kit::client::{self, download, upload};
use pinwheel_model::{Code, FileKind::Textures};
use pinwheel_proto::{ListFilesRequest, create_project_request::Source};
use serde_json::json;
use std::path::PathBuf;
use std::process::Command;

struct SmallDisk {
    service: Process,
    /// Its data folder, as seen from outside the namespace.
    data: PathBuf,
    _mount_point: tempfile::TempDir,
}

impl SmallDisk {
    async fn under(name: &str) -> Option<Self> {
        let mount_point = tempfile::tempdir().unwrap();
        let dir = mount_point.path().to_str().unwrap();
        let mounting = || {
            let mut command = Command::new("unshare");
            command.args([
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                r#"mount -t tmpfs -o size=4m tmpfs "$0" && exec "$@""#,
                dir,
            ]);
            command
        };
        if !mounting().arg("true").output().is_ok_and(|output| output.status.success()) {
            skip("user namespaces");
            return None;
        }
        let plain = pinwheel(&["service", name, "--supervised", "--listen", "127.0.0.1:0", "--data", dir]);
        let mut command = mounting();
        command.arg(plain.get_program()).args(plain.get_args());
        for (variable, _) in plain.get_envs() {
            command.env_remove(variable);
        }
        let service = Process::start(command).await;
        wait_until("it is serving", async || client::is_serving(service.channel()).await).await;
        Some(Self { data: format!("/proc/{}/root{dir}", service.pid()).into(), service, _mount_point: mount_point })
    }

    /// Leaves about this much.
    fn fill(&self, room_bytes: u64) {
        let mut ballast = std::fs::File::create(self.data.join("ballast")).unwrap();
        std::io::copy(&mut std::io::Read::take(std::io::repeat(0), 8 << 20), &mut ballast).unwrap_err();
        ballast.set_len(ballast.metadata().unwrap().len() - room_bytes).unwrap();
    }

    fn make_room(&self) {
        std::fs::remove_file(self.data.join("ballast")).unwrap();
    }
}

#[tokio::test]
async fn a_save_is_refused_and_the_last_acknowledged_revision_opens() {
    let Some(disk) = SmallDisk::under("projects").await else { return };
    let projects = client::projects(disk.service.channel());
    let mut project = create(&projects, Source::Name("Kept".into())).await.unwrap();
    disk.fill(200 << 10);

    let mut acknowledged = Vec::new();
    let refused = loop {
        let name = format!("mark{}", acknowledged.len());
        match edit(&projects, &project, &name, json!([mark(&name)])).await {
            Ok(revision) => project.revision = revision,
            outcome => {
                assert_eq!(refusal(outcome), Code::StorageFull);
                break name;
            }
        }
        acknowledged.push(name);
        assert!(acknowledged.len() < 100, "the disk never filled");
    };
    assert_eq!(
        refusal(create(&projects, Source::DocumentJson(crate::fixtures::large_game())).await),
        Code::StorageFull
    );
    let stored = async || marks(&load(&projects, &project.id).await.unwrap().document_json.parse().unwrap());
    assert!(!acknowledged.is_empty() && stored().await == acknowledged, "{acknowledged:?}");

    disk.make_room();
    assert_eq!(edit(&projects, &project, &refused, json!([mark(&refused)])).await.unwrap(), project.revision + 1);
    assert_eq!(stored().await, [acknowledged, vec![refused]].concat());
}

#[tokio::test]
async fn an_upload_is_refused_and_no_part_of_a_file_is_left() {
    let Some(disk) = SmallDisk::under("assets").await else { return };
    let (mut assets, picture) = (client::assets(disk.service.channel()), png(200, 200));
    let kept = upload(&mut assets, Textures, "kept", &png(8, 8)).await.unwrap();
    // Too little for the original, and then for its normalised copy.
    for room_bytes in [picture.len() / 2, picture.len() + 8192] {
        disk.fill(room_bytes as u64);
        assert_eq!(upload(&mut assets, Textures, "new", &picture).await.unwrap_err().code, Code::StorageFull);
        let listed = assets.list(ListFilesRequest { kind: "textures".into() }).await.unwrap().into_inner().files;
        assert_eq!(listed, std::slice::from_ref(&kept));
        for folder in ["textures", "textures/normalised"] {
            let mut names = std::fs::read_dir(disk.data.join(folder)).unwrap().map(|it| it.unwrap().file_name());
            assert_eq!(names.find(|name| name.to_str().unwrap().contains('#')), None);
        }
    }
    disk.make_room();
    let stored = upload(&mut assets, Textures, "new", &picture).await.unwrap();
    assert!(download(&mut assets, Textures, &stored.file).await.unwrap() == picture);
}
