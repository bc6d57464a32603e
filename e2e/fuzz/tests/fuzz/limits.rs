//! Small input that would cost a vast amount is refused first, within a cap on memory.

use crate::{play_on, start};
use flate2::{Compress, Compression, FlushCompress};
use pinwheel_archive::Archive;
use pinwheel_catalog::load;
use pinwheel_drive::{Config, Snapshot};
use pinwheel_model::{Code, Edit, Project, Value, parse_json};
use serde_json::{Value as Json, json};
use std::io::{Cursor, Write};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const CAP_KIB: u32 = 256 << 10;
const IS_CAPPED: &str = "PINWHEEL_FUZZ_CAPPED";

/// Runs the calling test again in a process of its own, which cannot have more memory than the cap.
fn capped(test: impl FnOnce()) {
    if std::env::var_os(IS_CAPPED).is_some() || !cfg!(target_os = "linux") {
        return test();
    }
    let mut child = std::process::Command::new("sh");
    child.args(["-c", &format!(r#"ulimit -d {CAP_KIB} && exec "$0" --exact "$1""#)]).env(IS_CAPPED, "1");
    let output =
        child.arg(std::env::current_exe().unwrap()).arg(std::thread::current().name().unwrap()).output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains(" 1 passed"), "{out}{errors}");
}

fn document(assets: impl IntoIterator<Item = Json>) -> Vec<u8> {
    json!({ "format": 1, "assets": Json::from_iter(assets) }).to_string().into_bytes()
}

fn holder(asset_type: &str, id: &str, content: &str, count: usize) -> Json {
    let objects = Json::from_iter((0..count).map(|index| json!({ "id": format!("{id}-{index}"), "assetId": content })));
    json!({ "id": id, "type": asset_type, "objects": objects })
}

#[test]
fn json_has_a_most_of_values_and_of_depth() {
    capped(|| {
        let crowded = format!("[{}0]", r#"{"a":0},"#.repeat(2_000_000));
        assert_eq!(load(crowded.as_bytes()).unwrap_err().code, Code::Limit);
        let deep = r#"{"op":"batch","edits":["#.repeat(100_000);
        assert_eq!(parse_json::<Edit>(deep.as_bytes()).unwrap_err().code, Code::Parse);
    });
}

#[test]
fn a_binary_value_has_a_most_of_depth() {
    let nested = |depth| postcard::from_bytes::<Value>(&[[7, 1].repeat(depth), vec![0]].concat());
    assert!(nested(1_000_000).is_err());
    assert_eq!(nested(100).unwrap().weight(), 101);
}

#[test]
fn the_deepest_edit_that_can_be_read_can_be_read_from_the_log_too() {
    let hero = crate::samples::medley_id("Hero");
    let edit = (0..63).fold(Edit::set(&hero, "width", 3), |inner, _| Edit::batch([inner]));
    let edit = parse_json(pinwheel_model::json_text(&edit).as_bytes()).unwrap();
    let mut runtime = start(&crate::samples::MEDLEY, Config::default()).unwrap();
    runtime.edit(None, edit).unwrap();
    runtime.step(1).unwrap();
    runtime.seek(0).unwrap();
    assert_eq!(runtime.get("/Hero/width").unwrap(), 3);
    assert_eq!(pinwheel_runtime::parse_input_log(runtime.input_log().as_bytes()).unwrap().len(), 1);
}

#[test]
fn containers_multiply_objects_and_their_variables_only_so_far() {
    capped(|| {
        let tenfold = (1..40).map(|level| holder("container", &format!("c{level}"), &format!("c{}", level - 1), 10));
        let assets = tenfold.chain([json!({ "id": "c0", "type": "sprite" })]);
        assert_eq!(load(&document(assets)).unwrap_err().code, Code::Limit);

        let variables =
            Json::from_iter((0..2000).map(|index| json!({ "name": format!("v{index}"), "kind": "number" })));
        let logic = json!({ "id": "logic", "type": "behavior", "variables": variables });
        let assets = [logic, holder("container", "crowd", "logic", 200), holder("scene", "scene", "crowd", 200)];
        let project = load(&document(assets)).unwrap().project;
        assert_eq!(pinwheel_runtime::World::new(project.into(), None, 0).err().unwrap().code, Code::Limit);
    });
}

#[test]
fn a_chain_of_parents_may_be_as_long_as_it_likes() {
    capped(|| {
        let mut scene = holder("scene", "scene", "link", 10_000);
        (1..10_000).for_each(|index| scene["objects"][index]["parentId"] = format!("scene-{}", index - 1).into());
        let project: Project = load(&document([json!({ "id": "link", "type": "sprite" }), scene])).unwrap().project;
        let mut runtime = start(&project, Config::default()).unwrap();
        play_on(&mut runtime, 1);
        runtime.remove("/scene-1").unwrap();
        play_on(&mut runtime, 1);
        assert_eq!(runtime.world().object_count(), 1);
    });
}

#[test]
fn only_so_many_repairs_are_listed() {
    capped(|| {
        let unknown = Json::from_iter((0..5000).map(|index| (format!("k{index}"), 0)));
        let mut scene = holder("scene", "scene", "box", 1);
        scene["objects"][0]["instanceEdits"] = json!({ "long".repeat(250_000): unknown });
        let repairs = load(&document([holder("container", "box", "", 0), scene])).unwrap().repairs;
        assert_eq!((repairs.len(), repairs[1000].code), (1001, Code::Limit));
    });
}

/// With a document, and `copies` textures of 60 MiB each.
fn zip_bomb(copies: usize) -> Vec<u8> {
    let mut one = ZipWriter::new(Cursor::new(Vec::new()));
    one.start_file("zeros", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    (0..60).for_each(|_| one.write_all(&vec![0; 1 << 20]).unwrap());
    let (mut one, mut all) = (ZipArchive::new(one.finish().unwrap()).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..copies {
        all.raw_copy_file_rename(one.by_index(0).unwrap(), format!("textures/{index:064x}.png")).unwrap();
    }
    all.start_file("project.json", SimpleFileOptions::default()).unwrap();
    all.finish().unwrap().into_inner()
}

#[test]
fn an_archive_is_judged_before_it_is_unpacked() {
    capped(|| {
        let mut bomb = zip_bomb(9);
        assert_eq!(Archive::read(&bomb).unwrap_err().code, Code::BodyTooLarge);
        let [stated, lie] = [60u32 << 20, 9].map(u32::to_le_bytes);
        while let Some(at) = bomb.windows(4).position(|four| four == stated) {
            bomb[at..at + 4].copy_from_slice(&lie);
        }
        assert_eq!(Archive::read(&bomb).unwrap_err().code, Code::ImportFailed);
        let directory = [b"PK\x01\x02".as_slice(), &[0; 42]].concat().repeat(50_000);
        assert_eq!(Archive::read(&directory).unwrap_err().code, Code::Limit);
    });
}

#[test]
fn a_snapshot_file_is_measured_before_it_is_unpacked() {
    capped(|| {
        let (mut packer, mut block) = (Compress::new(Compression::best(), false), Vec::with_capacity(1 << 20));
        packer.compress_vec(&vec![0; 1 << 20], &mut block, FlushCompress::Full).unwrap();
        let bomb = [vec![0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff], block.repeat(600)].concat();
        let error = Snapshot::from_bytes(&bomb).unwrap_err();
        assert!(error.code == Code::SnapshotFile && error.message.contains("too large"), "{error}");
    });
}

#[test]
fn a_codako_save_has_a_most_of_everything_that_the_import_multiplies() {
    capped(|| {
        let many =
            |count: usize, one: Json| Json::from_iter((0..count).map(|index| (format!("é{index}"), one.clone())));
        let import = |characters: Json, stages: Json| {
            let save = json!({ "characters": characters, "world": { "stages": stages } });
            pinwheel_codako::import(save.to_string().as_bytes())
                .map(|game| game.warnings.len())
                .map_err(|error| error.code)
        };
        let crowd = json!({ "actors": many(5000, json!({})) });
        assert_eq!(import(json!({}), json!({ "long".repeat(250_000): crowd })), Err(Code::Limit));
        assert_eq!(import(json!({}), json!({ "short": crowd })), Ok(1000));
        let sheet = json!({ "appearanceInfo": many(100_000, json!({ "width": 64, "height": 64 })) });
        assert_eq!(import(json!({ "ant": { "spritesheet": sheet } }), json!({})), Err(Code::Limit));
    });
}
