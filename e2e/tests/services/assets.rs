use crate::fixtures::{png, refusal};
use crate::lifecycle::check_reflection_and_shutdown;
use crate::stores::Store;
use futures_util::stream;
use pinwheel_e2e::wait_until;
use pinwheel_kit::client::{self, Assets, download, upload};
use pinwheel_kit::limits::{CHUNK_BYTES, MAX_FILE_BYTES};
use pinwheel_model::{Code, FileKind::*};
use pinwheel_proto::{ListFilesRequest, StoredFile, UploadRequest};

async fn list(assets: &mut Assets, kind: &str) -> Vec<StoredFile> {
    assets.list(ListFilesRequest { kind: kind.to_owned() }).await.unwrap().into_inner().files
}

#[tokio::test]
async fn a_file_is_stored_once_under_its_content_and_survives_a_restart() {
    let store = Store::folder();
    let service = store.start("assets", &[]).await;
    let mut assets = client::assets(service.channel());
    let picture = png(512, 400);
    assert!(picture.len() > 2 * CHUNK_BYTES, "the picture should need several messages");

    let stored = upload(&mut assets, Textures, "hero.jpg", &picture).await.unwrap();
    assert!(stored.file.ends_with(".png"), "{}", stored.file);
    assert_eq!((&*stored.name, stored.width, stored.height), ("hero.jpg", Some(512), Some(400)));
    let again = upload(&mut assets, Textures, "copy", &picture).await.unwrap();
    assert_eq!(again, StoredFile { name: "copy".into(), ..stored.clone() });
    check_reflection_and_shutdown(service, "pinwheel.v1.AssetService").await;

    let textures = std::path::Path::new(store.url()).join("textures");
    let [abandoned, in_progress] = ["a.png#1", "b.png#1"].map(|draft| textures.join(draft));
    std::fs::File::create(&abandoned).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    std::fs::File::create(&in_progress).unwrap();
    let service = store.start("assets", &[]).await;
    let mut assets = client::assets(service.channel());
    assert_eq!((abandoned.exists(), in_progress.exists()), (false, true));
    assert!(download(&mut assets, Textures, &stored.file).await.unwrap() == picture);
    std::fs::remove_file(textures.join(&stored.file)).unwrap();
    upload(&mut assets, Textures, "mended", &picture).await.unwrap();
    assert!(download(&mut assets, Textures, &stored.file).await.unwrap() == picture);
    let record = textures.join(format!("{}.json", stored.file));
    let other = upload(&mut assets, Textures, "other", &png(3, 3)).await.unwrap();
    std::fs::write(record, "{").unwrap();
    assert_eq!(list(&mut assets, "textures").await, std::slice::from_ref(&other));
    upload(&mut assets, Textures, "hero.jpg", &picture).await.unwrap();
    assert_eq!(list(&mut assets, "textures").await, [stored, other]);
    assert_eq!(list(&mut assets, "fonts").await, []);

    std::fs::remove_dir_all(store.url()).unwrap();
    wait_until("health shows that the folder is gone", async || !client::is_serving(service.channel()).await).await;
}

#[tokio::test]
async fn bad_files_are_refused_and_not_stored() {
    let store = Store::folder();
    let service = store.start("assets", &[]).await;
    let mut assets = client::assets(service.channel());
    let picture = png(16, 16);
    for (kind, bytes, code) in [
        (Textures, &b"plain text"[..], Code::ImportUnsupported),
        (Sounds, &picture, Code::ImportUnsupported),
        (Textures, &picture[..picture.len() / 2], Code::ImageInvalid),
        (Textures, &png(8193, 1), Code::Limit),
        (Textures, &vec![0; MAX_FILE_BYTES + 1], Code::BodyTooLarge),
    ] {
        assert_eq!(upload(&mut assets, kind, "a.png", bytes).await.unwrap_err().code, code);
    }
    let wrong_kind = UploadRequest { kind: "..".into(), name: String::new(), data: picture };
    assert_eq!(refusal(assets.upload(stream::iter([wrong_kind])).await), Code::ParamsInvalid);
    assert_eq!(refusal(assets.upload(stream::empty()).await), Code::ParamsInvalid);
    for file in ["../pinwheel-assets", &format!("{}.png", "0".repeat(64))] {
        assert_eq!(download(&mut assets, Textures, file).await.unwrap_err().code, Code::AssetIo);
    }
    assert_eq!(list(&mut assets, "textures").await, []);
}
