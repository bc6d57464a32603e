use crate::*;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pinwheel_drive::Snapshot;
use std::io::{Read, Write};

/// With a live edit behind it, crates in the air, and a key that waits for the next step.
fn under_way() -> Runtime {
    let mut run = start(5);
    play(&mut run, 85);
    run.edit(None, Edit::set(&node(&run, "move"), "dy", 1)).unwrap();
    play(&mut run, 10);
    run.set_key("Left", true).unwrap();
    run
}

fn with_recipe(file: &[u8], change: impl FnOnce(&mut Json)) -> Vec<u8> {
    let (mut bytes, mut packer) = (Vec::new(), GzEncoder::new(Vec::new(), Compression::fast()));
    GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    let (line, state) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n').unwrap());
    let mut recipe = serde_json::from_slice(line).unwrap();
    change(&mut recipe);
    packer.write_all(&[recipe.to_string().as_bytes(), state].concat()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_file_goes_on_as_the_run_did_by_its_state_or_in_a_later_version_by_replaying() {
    let mut run = under_way();
    let (hash, file) = (run.hash(), run.snapshot().unwrap().to_bytes().unwrap());
    let expected = play(&mut run, 200);
    run.seek(40).unwrap();
    let foreign = with_recipe(&file, |recipe| recipe["engine"] = "0.0.1".into());
    for (file, is_replayed) in [(file, false), (foreign, true)] {
        let mut other = start(6);
        play(&mut other, 130);
        other.restore(&Snapshot::from_bytes(&file).unwrap()).unwrap();
        assert_eq!((other.hash(), other.seed()), (hash, 5));
        assert_eq!(other.events().last().unwrap().fields["replayed"], is_replayed);
        assert_eq!(play(&mut other, 200), expected);
        other.seek(40).unwrap();
        assert_eq!(other.hash(), run.hash());
    }
}

#[test]
fn named_snapshots_switch_between_branches_with_their_pasts() {
    let mut run = start(0);
    run.snapshot_named("start").unwrap();
    let busy = play(&mut run, 200);
    run.snapshot_named("busy").unwrap();
    run.restore_named("start").unwrap();
    run.step(200).unwrap();
    for _ in 0..2 {
        run.restore_named("busy").unwrap();
        assert_eq!(run.hash(), busy[199]);
        run.seek(125).unwrap();
        assert_eq!(run.hash(), busy[124]);
    }
    run.drop_snapshot("busy").unwrap();
    assert!(run.snapshot_names().eq(["start"]));
    assert_eq!(refused(&mut run, |run| run.restore_named("busy")).code, Code::SnapshotUnknown);
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let mut run = under_way();
    let file = run.snapshot().unwrap().to_bytes().unwrap();
    let mut flipped = file.clone();
    flipped[file.len() / 2] ^= 1;
    let mut other = yard();
    other.set(&other.named("Hero"), &[("width", 1.into())]);
    let cases = [
        (Vec::new(), Code::SnapshotFile),
        (b"{}".to_vec(), Code::SnapshotFile),
        (file[..file.len() - 3].to_vec(), Code::SnapshotFile),
        (flipped, Code::SnapshotFile),
        (with_recipe(&file, |recipe| recipe["pinwheelSnapshot"] = 2.into()), Code::SnapshotFile),
        (with_recipe(&file, |recipe| recipe["inputs"] = "oops".into()), Code::SnapshotFile),
        (with_recipe(&file, |recipe| recipe["hash"] = "1".into()), Code::SnapshotMismatch),
        (start_with(other, Config::default()).snapshot().unwrap().to_bytes().unwrap(), Code::SnapshotMismatch),
    ];
    play(&mut run, 5);
    for (file, code) in cases {
        let error = refused(&mut run, |run| run.restore(&Snapshot::from_bytes(&file)?));
        assert_eq!((error.code, error.path.is_some()), (code, true), "{error}");
    }
}

#[test]
fn a_file_whose_state_was_changed_is_replayed_rather_than_read() {
    let mut run = start(3);
    run.step(20).unwrap();
    let mut content = Vec::new();
    GzDecoder::new(&run.snapshot().unwrap().to_bytes().unwrap()[..]).read_to_end(&mut content).unwrap();
    content.iter_mut().rev().take(200).for_each(|byte| *byte = 7);
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&content).unwrap();
    let mut other = start(0);
    other.restore(&Snapshot::from_bytes(&packer.finish().unwrap()).unwrap()).unwrap();
    assert_eq!(other.hash(), run.hash());
}
