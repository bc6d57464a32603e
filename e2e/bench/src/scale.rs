//! The jobs on a project, at one size and at ten times that. Each size gets a process, for the sake of its memory.

use crate::movers::{plain, start_run, step_run};
use crate::{RUNS, median, rounded};
use pinwheel_catalog::NODES;
use pinwheel_draw::DeltaEncoder;
use pinwheel_examples::{MOVER_COUNT, with_still_sprites};
use pinwheel_model::{Edit, Id, Project};
use serde_json::{Value as Json, json};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

/// Tells a child how many movers to take. It has as many still sprites.
const SIZE_VARIABLE: &str = "PINWHEEL_BENCH_SIZE";

pub fn scale() -> Result<Json, String> {
    let [small, large] = [MOVER_COUNT / 2, 5 * MOVER_COUNT].map(in_child);
    let (small, large, mut jobs) = (small?, large?, json!({}));
    for (job, own) in small.as_object().into_iter().flatten() {
        for figure in ["ms", "peakMb"] {
            let (own, tenfold) = (&own[figure], &large[job][figure]);
            let ratio = own.as_f64().zip(tenfold.as_f64()).map(|(own, tenfold)| rounded(tenfold / own));
            jobs[job][figure] = json!({ "once": own, "tenfold": tenfold, "ratio": ratio });
        }
    }
    Ok(json!({ "sprites": MOVER_COUNT, "jobs": jobs }))
}

fn in_child(size: u32) -> Result<Json, String> {
    let output =
        std::env::current_exe().and_then(|own| Command::new(own).env(SIZE_VARIABLE, size.to_string()).output());
    let output = output.map_err(|error| error.to_string())?;
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())
}

pub fn as_child() -> Option<Json> {
    let size = std::env::var(SIZE_VARIABLE).ok()?.parse().ok()?;
    let project = Arc::new(with_still_sprites(plain(size), size).project);
    let mut jobs = Jobs(json!({}));
    play(&mut jobs, &project);

    let saved = jobs.time("save", || (), |()| project.to_json());
    let opened = jobs.time("open", || (), |()| pinwheel_catalog::load(saved.as_bytes()).expect("it was saved"));
    assert!(opened.project.to_json() == saved, "the project does not open as it was saved");
    drop(opened);

    let sprites = top_level(&project);
    let every_other = Edit::batch(sprites.iter().skip(1).step_by(2).map(Edit::remove));
    let (thinned, inverse) = jobs.edit("deleteHalf", &project, &every_other);
    assert_eq!(top_level(&thinned).len(), sprites.len().div_ceil(2));
    assert!(jobs.edit("undoThat", &thinned, &inverse).0.to_json() == saved, "the undo did not restore the project");
    jobs.edit("deleteOne", &project, &Edit::remove(&sprites[1]));
    let scene = project.start_scene().expect("it has one");
    assert!(jobs.edit("deleteScene", &project, &Edit::remove(&scene.id)).0.place(&sprites[1]).is_none());
    Some(jobs.0)
}

fn play(jobs: &mut Jobs, project: &Arc<Project>) {
    let first_frame = |()| {
        let (mut run, mut encoder) = (start_run(project), DeltaEncoder::default());
        step_run(&mut run);
        assert!(!encoder.encode(run.world_to_watch().draw_table().into()).items.is_empty());
        (run, encoder)
    };
    let (mut run, mut encoder) = jobs.time("start", || (), first_frame);
    let play_a_second = |()| {
        for _ in 0..60 {
            step_run(&mut run);
            encoder.encode(run.world_to_watch().draw_table().into());
        }
    };
    jobs.time("playOneSecond", || (), play_a_second);
    let mut x = 0;
    let write = |()| {
        x += 1;
        run.set("/#1.0/position/x", x).expect("it is a sprite");
        step_run(&mut run);
        encoder.encode(run.world_to_watch().draw_table().into());
    };
    jobs.time("writeAndTick", || (), write);
    jobs.time("spawnByCall", || (), |()| run.spawn("Tile", json!({})).expect("it can be placed"));
    jobs.time(
        "removeByCall",
        || (),
        |()| run.spawn("Tile", json!({})).and_then(|it| run.remove(&format!("/{it}"))).expect("it is there"),
    );
    jobs.time("seek", || (), |()| run.seek(119).expect("it has got there"));
}

fn top_level(project: &Project) -> &[Id] {
    project.start_scene().expect("it has one").objects.children(None)
}

struct Jobs(Json);

impl Jobs {
    /// Answers what the last run gave.
    fn time<T, U>(&mut self, name: &str, prepare: impl Fn() -> T, mut job: impl FnMut(T) -> U) -> U {
        // On Linux this starts the peak over from what is resident now.
        std::fs::write("/proc/self/clear_refs", "5").ok();
        let (mut times, mut outcome) = (Vec::new(), None);
        for _ in 0..RUNS {
            drop(outcome.take());
            let (subject, began) = (prepare(), Instant::now());
            outcome = Some(job(subject));
            times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        self.0[name] = json!({ "ms": rounded(median(times)), "peakMb": peak_megabytes() });
        outcome.expect("there is a run")
    }

    /// Answers the edited project and the inverse.
    fn edit(&mut self, name: &str, project: &Project, edit: &Edit) -> (Project, Edit) {
        let unshared = || {
            let (mut copy, scene) = (project.clone(), project.start_scene().expect("it has one"));
            copy.apply(&Edit::Rename { id: Some(scene.id.clone()), name: scene.name.clone() }, &NODES).map(|_| copy)
        };
        self.time(name, unshared, |project| {
            let mut project = project.expect("the name is its own");
            project.apply(edit, &NODES).map(|inverse| (project, inverse)).expect("the edit applies")
        })
    }
}

fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}
