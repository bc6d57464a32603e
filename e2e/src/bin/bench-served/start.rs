//! A first visit to each example game, and Play.

use crate::page::{open_editor, take_notes};
use crate::player::frame_in;
use crate::{percentile, rounded};
use pinwheel_e2e::{Studio, driver::Window};
use pinwheel_examples::GAMES;
use serde_json::{Map, Value as Json, json};

const PLAYS: usize = 5;
/// The editor's own files, as they came over the wire.
const DOWNLOADED: &str = "[...new Map(performance.getEntries().filter((it) => it.encodedBodySize && !it.name.includes('/api/'))\
    .map((it) => [it.name, it.encodedBodySize])).values()].reduce((sum, size) => sum + size)";

pub async fn start() -> Json {
    let (studio, mut games) = (Studio::serve().await, Map::new());
    let (mut bytes, mut first_uses) = (0.0, Vec::new());
    for game in GAMES {
        let window = open_editor(&studio.url, &studio.store(&(game.build)()).await).await;
        first_uses.push(take_notes(&window).await.draws[0]);
        bytes = window.eval(DOWNLOADED).await.as_f64().unwrap();
        let mut plays = Vec::new();
        for _ in 0..PLAYS {
            plays.push(play_and_stop(&window).await);
        }
        let [arrived, drawn] = [0, 1].map(|moment| Vec::from_iter(plays.iter().map(|play| play[moment])));
        let figures = json!({ "arrivedMs": percentile(&arrived, 0.5), "drawnMs": percentile(&drawn, 0.5), "firstDrawnMs": rounded(drawn[0]) });
        games.insert(game.id.to_owned(), figures);
    }
    json!({ "downloadMegabytes": rounded(bytes / 1e6), "firstUseMs": percentile(&first_uses, 0.5), "play": games })
}

/// The milliseconds from the click until the first frame has arrived, and until it is drawn.
pub async fn play_and_stop(window: &Window) -> [f64; 2] {
    window.expect("!noted.draws.some((time) => time > performance.now() - 1000)", true).await;
    take_notes(window).await;
    window.click("button|Play").await;
    window.expect("noted.messages[3].painted > 0", true).await;
    let notes = take_notes(window).await;
    let first = notes.messages.iter().find(|message| frame_in(&message.data).is_some()).unwrap();
    window.click("button|Stop").await;
    window.expect_count("button|Play", 1).await;
    [first.arrived, first.painted.unwrap()].map(|time| time - notes.inputs[0])
}
