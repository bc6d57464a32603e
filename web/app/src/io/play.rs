use crate::{dom, ui::Ui};
use futures_channel::mpsc::{UnboundedSender, unbounded};
use futures_util::future::{Either, select};
use futures_util::{SinkExt, StreamExt};
use gloo_net::websocket::{Message, futures::WebSocket};
use pinwheel_editor::Editor;
use pinwheel_proto::{PlayReply, PlayRequest};
use prost::Message as _;
use std::cell::RefCell;

/// The way to the current run's socket. Requests queue until it is open.
#[derive(Default)]
pub struct Socket(RefCell<Option<UnboundedSender<PlayRequest>>>);

impl Socket {
    pub fn send(&self, request: PlayRequest) {
        self.0.borrow().as_ref().map(|requests| requests.unbounded_send(request));
    }

    pub fn close(&self) {
        self.0.take().inspect(UnboundedSender::close_channel);
    }
}

pub fn connect(ui: Ui) {
    let origin = sycamore::web::window().location().origin().unwrap_or_default();
    let Ok(mut socket) = WebSocket::open(&format!("{}/api/play", origin.replacen("http", "ws", 1))) else {
        return ui.update(Editor::connection_lost);
    };
    let (sender, mut requests) = unbounded();
    ui.io.socket.0.replace(Some(sender.clone()));
    wasm_bindgen_futures::spawn_local(async move {
        loop {
            match select(requests.next(), socket.next()).await {
                Either::Left((Some(request), _)) => drop(socket.send(Message::Bytes(request.encode_to_vec())).await),
                Either::Right((Some(Ok(Message::Bytes(bytes))), _)) if !sender.is_closed() => {
                    let Ok(reply) = PlayReply::decode(&*bytes) else { break };
                    let has_ended = ui.update_live(|editor| {
                        editor.receive(reply, dom::now_ms());
                        editor.run.is_none()
                    });
                    if has_ended {
                        return ui.update(|_| ());
                    }
                }
                _ => break,
            }
        }
        if !sender.is_closed() {
            ui.update(Editor::connection_lost);
        }
    });
}
