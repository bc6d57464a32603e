//! From a key in the browser to the frame in which a box has moved for it.

use crate::page::{Notes, open_editor, take_notes};
use crate::player::frame_in;
use crate::spread;
use pinwheel_draw::DeltaDecoder;
use pinwheel_e2e::Studio;
use pinwheel_examples::{Builder, Example};
use pinwheel_model::types::{behavior, camera, sprite};
use serde_json::{Value as Json, json};
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, tcp};
use tokio::time::{Instant, sleep, sleep_until};

const PRESSES: u64 = 60;
const ADDED_ROUND_TRIP: Duration = Duration::from_millis(50);

pub async fn latency() -> Json {
    let studio = Studio::serve().await;
    let project = studio.store(&game()).await;
    let delayed = delaying_relay(studio.url.trim_start_matches("http://").to_owned()).await;
    json!({ "presses": PRESSES, "loopback": run(&studio.url, &project).await, "with50Ms": run(&delayed, &project).await })
}

fn game() -> Example {
    let mut game = Builder::new("Latency");
    game.object(&camera::TYPE, "Camera", None, [0.0; 2], &[]);
    let hero = game.object(&sprite::TYPE, "Box", None, [0.0; 2], &[]);
    let mut graph = game.graph(&behavior::TYPE, "Step");
    graph.write("key = on_key_down key:Right; step = move dx:4 dt:1; key > step");
    let step = graph.asset;
    game.place(&step, Some(&hero), [0.0; 2]);
    game.finish()
}

async fn run(url: &str, project: &str) -> Json {
    let window = open_editor(url, project).await;
    window.click("button|Play").await;
    window.expect("all('.game')[0].dataset.tick > 150", true).await;
    for press in 0..PRESSES {
        window.press("ArrowRight").await;
        // Asking sooner would disturb the page. The pause is uneven, so that keys fall all over a tick.
        sleep(Duration::from_millis(200 + press * 7 % 17)).await;
        window
            .expect("noted.draws.at(-1) > noted.inputs.at(-1) && noted.draws.at(-1) < performance.now() - 50", true)
            .await;
    }
    let Notes { inputs, messages, draws } = take_notes(&window).await;

    let (mut decoder, mut x, mut arrivals) = (DeltaDecoder::default(), 0.0, Vec::new());
    for (arrived, frame) in messages.iter().filter_map(|message| Some((message.arrived, frame_in(&message.data)?))) {
        let now_at = decoder.decode(frame.draw.unwrap_or_default()).unwrap().items[0].position.x;
        let steps = ((now_at - std::mem::replace(&mut x, now_at)) / 4.0).round() as usize;
        arrivals.extend(std::iter::repeat_n(arrived, steps));
    }
    let keys = &inputs[1..];
    assert_eq!([keys.len(), arrivals.len()], [PRESSES as usize; 2], "each key moves the box once");
    // The editor draws only when the picture differs.
    let drawn = |arrived: &f64| *draws.iter().find(|drawn| *drawn > arrived).expect("each move is drawn");
    let since_keys = |times: &[f64]| spread(&Vec::from_iter(times.iter().zip(keys).map(|(time, key)| time - key)));
    json!({ "arrivedMs": since_keys(&arrivals), "drawnMs": since_keys(&Vec::from_iter(arrivals.iter().map(drawn))) })
}

/// Answers its URL.
async fn delaying_relay(server: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let (Ok((near, _)), Ok(far)) = (listener.accept().await, TcpStream::connect(&server).await) {
            let [(from_near, to_near), (from_far, to_far)] = [near, far].map(|stream| {
                stream.set_nodelay(true).unwrap();
                stream.into_split()
            });
            pass_on_late(from_near, to_far);
            pass_on_late(from_far, to_near);
        }
    });
    url
}

fn pass_on_late(mut from: tcp::OwnedReadHalf, mut to: tcp::OwnedWriteHalf) {
    let (queue, mut queued) = tokio::sync::mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer).await {
            queue.send((Instant::now() + ADDED_ROUND_TRIP / 2, buffer[..length].to_vec())).ok();
        }
    });
    tokio::spawn(async move {
        while let Some((due, bytes)) = queued.recv().await {
            sleep_until(due).await;
            to.write_all(&bytes).await.ok();
        }
    });
}
