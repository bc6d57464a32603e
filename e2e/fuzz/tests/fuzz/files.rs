//! Archives and snapshot files.

use crate::samples::{self, MEDLEY};
use crate::{fuzz, judged, play_on, start};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pinwheel_archive::Archive;
use pinwheel_drive::{Config, Snapshot};
use pinwheel_model::from_json;
use pinwheel_runtime::InputForm;
use serde_json::Value as Json;
use std::io::{Read, Write};

#[test]
fn a_spoiled_archive_is_refused_or_else_has_only_what_was_packed() {
    let mut game = pinwheel_examples::Builder::new("Dot");
    game.texture("Dot", (1, 1, vec![255; 4]));
    let archive = Archive::of(&game.project, game.files().to_vec());
    let bytes = archive.write().unwrap();
    fuzz(2000, |mutator| {
        let spoiled = mutator.bytes(&bytes);
        let Some((read, _)) = judged(Archive::open(&spoiled)).filter(|_| spoiled.starts_with(b"PK")) else {
            return false;
        };
        assert_eq!(read.document, archive.document);
        assert!(read.files.iter().all(|file| file.bytes == archive.files[0].bytes));
        true
    });
}

fn packed(parts: &[&[u8]]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&parts.concat()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_spoiled_snapshot_file_is_refused_or_else_plays_on() {
    let mut original = start(&MEDLEY, Config::default()).unwrap();
    for input in samples::inputs().as_array().unwrap() {
        original.input(from_json(input.clone()).and_then(InputForm::read).unwrap()).unwrap();
    }
    original.step(2).unwrap();
    let (file, mut unpacked) = (original.snapshot().unwrap().to_bytes().unwrap(), Vec::new());
    GzDecoder::new(&file[..]).read_to_end(&mut unpacked).unwrap();
    let (line, state) = unpacked.split_at(unpacked.iter().position(|byte| *byte == b'\n').unwrap());
    let mut recipe: Json = serde_json::from_slice(line).unwrap();
    let document = recipe["document"].take();
    fuzz(60, |mutator| {
        let spoiled = match mutator.below(6) {
            0 => mutator.bytes(&file),
            1 => packed(&[line, b"\n", &mutator.bytes(&state[1..])]),
            _ => {
                let mut recipe = mutator.sparing(2).json(&recipe);
                recipe.as_object_mut().map(|fields| fields.insert("document".into(), document.clone()));
                packed(&[recipe.to_string().as_bytes(), state])
            }
        };
        let mut runtime = start(&MEDLEY, Config::default()).unwrap();
        let before = runtime.hash();
        if judged(Snapshot::from_bytes(&spoiled).and_then(|snapshot| runtime.restore(&snapshot))).is_none() {
            assert_eq!(runtime.hash(), before);
            return false;
        }
        play_on(&mut runtime, 2);
        judged(runtime.seek(1));
        true
    });
}
