//! What a pointer move or a key costs the page's main thread, in large scenes and graphs and in small ones.

use crate::page::{open_editor, take_notes};
use crate::start::play_and_stop;
use crate::{rounded, spread};
use pinwheel_e2e::{Studio, driver::Window};
use pinwheel_examples::Builder;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::{behavior, camera, sprite};
use serde_json::{Value as Json, json};

const MOVES: u32 = 40;
const KEYS: u32 = 20;
/// Of what takes time in proportion to the scene.
const BULK_STEPS: u32 = 4;
const MIN: &str = ".node[aria-label=Min]";

pub async fn editor() -> Json {
    let studio = Studio::serve().await;
    json!({
        "scene1000": scene(&studio, 1000).await,
        "scene10000": scene(&studio, 10_000).await,
        "graph49": graph(&studio, 7, 7).await,
        "graph1000": graph(&studio, 40, 25).await,
    })
}

fn framed() -> Builder {
    let mut game = Builder::new("Editor");
    game.object(&camera::TYPE, "Camera", None, [0.0; 2], &[]);
    game
}

/// All are in view, and every other one is turned, which gives it values of its own.
async fn scene(studio: &Studio, count: u32) -> Json {
    let mut game = framed();
    let picture = game.texture("Dot", (2, 2, vec![255; 16]));
    let dot =
        game.asset(&sprite::TYPE, "Dot", &[("texture", (&picture).into()), ("width", 2.into()), ("height", 2.into())]);
    for index in 1..count {
        let placed = game.place(&dot, None, [f64::from(index % 100) * 3.0, f64::from(index / 100) * 1.5]);
        game.set(&placed, &[("rotation", f64::from(index % 2 * (1 + index % 90)).into())]);
    }
    game.object(&sprite::TYPE, "Box", None, [-150.0, -60.0], &[]);
    let window = open_editor(&studio.url, &studio.store(&game.finish()).await).await;
    let opened = take_notes(&window).await.draws[0];
    let meter = Meter { window: &window, subject: format!("scene{count}") };

    let on_box = window.centre(".stage canvas").await.round() + dvec2(-150.0, -50.0);
    window.click_at(on_box).await;
    let expect_at = async |y: u32| window.expect_texts("#field-of-y", &[&(f64::from(y) - 60.0).to_string()]).await;
    let drag = meter.drag("drag", on_box, MOVES, expect_at(MOVES + 5)).await;
    let undo = meter.undo("undo", "ArrowDown", KEYS, expect_at(KEYS)).await;
    expect_at(0).await;

    let remove_and_undo = async |step: u32| match step % 2 {
        0 => window.press("Delete").await,
        _ => window.press("Control+z").await,
    };
    let remove = meter.costs("remove", 2 * BULK_STEPS, remove_and_undo).await;
    window.click_at(on_box).await;
    window.press("Control+a").await;
    let all_selected = format!("{} selected", count + 1);
    let drag_all = meter.drag("drag-all", on_box, BULK_STEPS, window.expect_words(".subject", &all_selected)).await;
    window.expect_texts(".save-status", &["Saved"]).await;
    json!({
        "openMs": rounded(opened),
        "drag": drag,
        "undo": undo,
        "removeOrUndoIt": remove,
        "dragAll": drag_all,
        "playMs": rounded(play_and_stop(&window).await[1]),
    })
}

/// Rows of wired nodes, with the one Min in the middle.
async fn graph(studio: &Studio, columns: u32, rows: u32) -> Json {
    let mut game = framed();
    let (mut graph, mut previous) = (game.graph(&behavior::TYPE, "Sums"), None);
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let node_type = if (row, column) == (rows / 2, columns / 2) { "min" } else { "add" };
        let id = graph.node(node_type, [f64::from(column * 216), f64::from(row * 144)], &[]);
        previous.replace(id.clone()).filter(|_| column > 0).inspect(|left| graph.wire(left, "result", &id, "a"));
    }
    let window = open_editor(&studio.url, &studio.store(&game.finish()).await).await;
    window.double_click(".row.asset|Sums").await;
    window.expect_count(".node", (columns * rows) as usize).await;
    let meter = Meter { window: &window, subject: format!("graph{}", columns * rows) };

    let gestures = async |view: &str| {
        let from = window.centre(MIN).await;
        let expect_moved = async |is_moved: bool| {
            let is_so = async || ((window.centre(MIN).await != from) == is_moved).then_some(()).ok_or("Min".to_owned());
            window.until(is_so).await;
        };
        let drag = meter.drag(&format!("drag-{view}"), from, MOVES, expect_moved(true)).await;
        let undo = meter.undo(&format!("undo-{view}"), "ArrowDown", KEYS, expect_moved(true)).await;
        expect_moved(false).await;
        json!({ "drag": drag, "undo": undo })
    };
    let whole = gestures("whole").await;
    let zoom = window.eval("parseFloat(all('.zoom')[0].textContent) / 100").await.as_f64().unwrap();
    window.wheel(window.centre(MIN).await, (zoom / 0.9).ln() / 0.0015).await;
    window.expect("all('.node').length < 99 && all('.pin').length > 0", true).await;
    json!({ "allInView": whole, "closeUp": gestures("close").await })
}

struct Meter<'a> {
    window: &'a Window,
    subject: String,
}

impl Meter<'_> {
    /// Once all is drawn: the milliseconds that the main thread has run so far.
    async fn used(&self) -> f64 {
        self.window.eval("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))").await;
        let answer = self.window.call("Performance.getMetrics", json!({})).await;
        let metric = answer["metrics"].as_array().unwrap().iter().find(|metric| metric["name"] == "ThreadTime");
        metric.unwrap()["value"].as_f64().unwrap() * 1000.0
    }

    async fn costs(&self, gesture: &str, count: u32, step: impl AsyncFn(u32)) -> Json {
        let profiles = std::env::var_os("PINWHEEL_BENCH_PROFILES").map(std::path::PathBuf::from);
        for call in ["Profiler.enable", "Profiler.start"].into_iter().filter(|_| profiles.is_some()) {
            self.window.call(call, json!({})).await;
        }
        let mut used = vec![self.used().await];
        for index in 0..count {
            step(index).await;
            used.push(self.used().await);
        }
        if let Some(folder) = profiles {
            let profile = self.window.call("Profiler.stop", json!({})).await["profile"].to_string();
            std::fs::write(folder.join(format!("{}-{gesture}.cpuprofile", self.subject)), profile).unwrap();
        }
        spread(&Vec::from_iter(used.windows(2).map(|pair| pair[1] - pair[0])))
    }

    /// Drags down by five pixels and then one for each move, awaits `check`, and takes it back.
    async fn drag(&self, gesture: &str, from: DVec2, moves: u32, check: impl Future<Output = ()>) -> Json {
        let below = |pixels: u32| from + dvec2(0.0, pixels.into());
        self.window.pull("left", from, below(5)).await;
        let costs = self.costs(gesture, moves, async |step| self.window.hover(below(6 + step)).await).await;
        check.await;
        self.window.press("Escape").await;
        self.window.let_go("left", from).await;
        costs
    }

    /// Presses `key` so many times, awaits `check`, and undoes them all.
    async fn undo(&self, gesture: &str, key: &str, count: u32, check: impl Future<Output = ()>) -> Json {
        for _ in 0..count {
            self.window.press(key).await;
        }
        check.await;
        self.window.key("Control", true).await;
        let costs = self.costs(gesture, count, async |_| self.window.press("z").await).await;
        self.window.key("Control", false).await;
        costs
    }
}
