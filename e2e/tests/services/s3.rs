//! The assets service on SeaweedFS.

use crate::fixtures::png;
use pinwheel_e2e::{Process, free_ports, pinwheel, skip, wait_until};
use pinwheel_kit::client::{self, download, download_normalised, is_serving, upload};
use pinwheel_model::{Code, FileKind::Textures};
use pinwheel_proto::ListFilesRequest;
use serde_json::json;
use std::process::{Child, Command, Stdio};

const PORT_FLAGS: [&str; 8] = [
    "s3.port",
    "s3.port.grpc",
    "master.port",
    "master.port.grpc",
    "volume.port",
    "volume.port.grpc",
    "filer.port",
    "filer.port.grpc",
];

struct Seaweed {
    dir: tempfile::TempDir,
    ports: [u16; 8],
    server: Option<Child>,
}

impl Seaweed {
    fn start(&mut self) {
        let keys = json!({"accessKey": "test", "secretKey": "hush"});
        let identities = json!({"identities": [{"name": "test", "credentials": [keys], "actions": ["Admin"]}]});
        std::fs::write(self.dir.path().join("s3.json"), identities.to_string()).unwrap();
        let mut command = Command::new("weed");
        command.args(["server", "-dir=.", "-ip=127.0.0.1", "-master.peers=none", "-master.telemetry=false"]);
        command.args(["-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=0"]);
        command.args(["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"]);
        command.args(PORT_FLAGS.iter().zip(self.ports).map(|(flag, port)| format!("-{flag}={port}")));
        self.server = Some(command.current_dir(&self.dir).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    }

    fn kill(&mut self) {
        if let Some(mut server) = self.server.take() {
            server.kill().and_then(|()| server.wait()).ok();
        }
    }

    async fn replica(&self, secret_key: &str) -> Process {
        let mut command = pinwheel(&["service", "assets", "--supervised", "--listen", "127.0.0.1:0"]);
        command.env("PINWHEEL_S3_ENDPOINT", format!("http://127.0.0.1:{}", self.ports[0]));
        command.envs([("PINWHEEL_S3_BUCKET", "files"), ("PINWHEEL_S3_ACCESS_KEY", "test")]);
        command.envs([("PINWHEEL_S3_SECRET_KEY", secret_key), ("NO_PROXY", "127.0.0.1")]);
        // As in an image with no CA certificates and no folder to write to.
        command.envs(["SSL_CERT_FILE", "SSL_CERT_DIR", "PINWHEEL_DATA"].map(|name| (name, "/dev/null")));
        Process::start(command).await
    }
}

impl Drop for Seaweed {
    fn drop(&mut self) {
        self.kill();
        // It leaves these behind, and no flag moves them all.
        for (flag, port) in PORT_FLAGS.iter().zip(self.ports) {
            std::fs::remove_file(format!("/tmp/seaweedfs-{}-{port}.sock", flag.replace(".port", "").replace('.', "-")))
                .ok();
        }
    }
}

#[tokio::test]
async fn replicas_share_a_bucket_and_recover_with_it() {
    if Command::new("weed").arg("-h").output().is_err() {
        return skip("SeaweedFS");
    }
    let mut seaweed = Seaweed { dir: tempfile::tempdir().unwrap(), ports: free_ports(), server: None };
    let (replicas, stranger) =
        ([seaweed.replica("hush").await, seaweed.replica("hush").await], seaweed.replica("wrong").await);
    let [mut one, mut other] = replicas.each_ref().map(|replica| client::assets(replica.channel()));
    let health_is = async |healthy: bool| {
        for replica in &replicas {
            wait_until("health follows the store", async || is_serving(replica.channel()).await == healthy).await;
        }
    };
    seaweed.start();
    health_is(true).await;

    let (picture, name) = (png(512, 400), "Rob's \"héro\" #1?.png");
    let (stored, raced) =
        tokio::join!(upload(&mut one, Textures, name, &picture), upload(&mut other, Textures, name, &picture));
    let stored = stored.unwrap();
    assert_eq!((&*stored.name, &raced.unwrap()), (name, &stored));
    let small = upload(&mut one, Textures, "small", &png(4, 4)).await.unwrap();
    assert_eq!(download(&mut one, Textures, &format!("{}.png", "0".repeat(64))).await.unwrap_err().code, Code::AssetIo);

    let refused = upload(&mut client::assets(stranger.channel()), Textures, "no", &png(5, 5)).await;
    assert_eq!((refused.unwrap_err().code, is_serving(stranger.channel()).await), (Code::ServiceUnavailable, false));

    seaweed.kill();
    assert_eq!(upload(&mut one, Textures, "no", &png(5, 5)).await.unwrap_err().code, Code::ServiceUnavailable);
    health_is(false).await;
    seaweed.start();
    health_is(true).await;
    wait_until("the file is back", async || {
        download(&mut other, Textures, &stored.file).await.is_ok_and(|it| it == picture)
    })
    .await;
    let normalised = download_normalised(&mut other, Textures, &stored.file).await.unwrap();
    assert!(image::load_from_memory(&normalised).unwrap() == image::load_from_memory(&picture).unwrap());
    assert_eq!(
        other.list(ListFilesRequest { kind: "textures".into() }).await.unwrap().into_inner().files,
        [stored, small]
    );
}
