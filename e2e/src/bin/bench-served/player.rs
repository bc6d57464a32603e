//! A client of the play socket. It leaves frames undecoded until asked, as it shares its cores with the server.

use futures_util::{SinkExt, StreamExt};
use pinwheel_e2e::Studio;
use pinwheel_proto::{Frame, PlayReply, PlayRequest, PlayStart, play_reply, play_request};
use prost::Message as _;
use tokio_tungstenite::tungstenite::{Bytes, Message, protocol::WebSocketConfig};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

/// Every read first clears this much.
const READ_BUFFER_BYTES: usize = 8192;

pub struct Player(WebSocketStream<MaybeTlsStream<tokio::net::TcpStream>>);

/// `None` for another reply. An error ends the benchmark.
pub fn frame_in(reply: &[u8]) -> Option<Frame> {
    match PlayReply::decode(reply).unwrap().kind? {
        play_reply::Kind::Frame(Frame { error: Some(error), .. }) | play_reply::Kind::Error(error) => {
            panic!("{error:?}")
        }
        play_reply::Kind::Frame(frame) => Some(frame),
        _ => None,
    }
}

impl Player {
    pub async fn start(studio: &Studio, document_json: String, seed: u64) -> Self {
        let address = format!("{}/api/play", studio.url.replace("http", "ws"));
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let mut player = Self(connect_async_with_config(address, Some(config), true).await.unwrap().0);
        player.send(play_request::Kind::Start(PlayStart { document_json, seed, ..Default::default() })).await;
        player
    }

    pub async fn send(&mut self, kind: play_request::Kind) {
        self.0.send(Message::binary(PlayRequest { kind: Some(kind) }.encode_to_vec())).await.unwrap();
    }

    /// Answers pings meanwhile.
    pub async fn reply(&mut self) -> Bytes {
        loop {
            if let Message::Binary(bytes) = self.0.next().await.expect("the socket stays open").unwrap() {
                return bytes;
            }
        }
    }

    pub async fn frame_where(&mut self, is_wanted: impl Fn(&Frame) -> bool) -> Frame {
        loop {
            if let Some(frame) = frame_in(&self.reply().await).filter(&is_wanted) {
                return frame;
            }
        }
    }
}
