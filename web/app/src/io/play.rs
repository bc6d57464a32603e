use super::{gamepad, savegame};
use crate::{dom, ui::Ui};
use futures_channel::mpsc::{UnboundedSender, unbounded};
use futures_util::future::{Either, select};
use futures_util::{SinkExt, StreamExt};
use gloo_net::websocket::{Message, futures::WebSocket};
use pinwheel_editor::Editor;
use pinwheel_proto::{PlayReply, PlayRequest, PlayStart, play_request};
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

pub fn connect(ui: Ui, start: PlayStart) {
    let origin = sycamore::web::window().location().origin().unwrap_or_default();
    let Ok(mut socket) = WebSocket::open(&format!("{}/api/play", origin.replacen("http", "ws", 1))) else {
        return ui.update(Editor::connection_lost);
    };
    let (sender, mut requests) = unbounded();
    ui.io.socket.0.replace(Some(sender.clone()));
    let start = PlayStart { saved_json: Some(pinwheel_model::json_text(&savegame::load(ui))), ..start };
    ui.io.socket.send(PlayRequest { kind: Some(play_request::Kind::Start(start)) });
    wasm_bindgen_futures::spawn_local(async move {
        let polling = gamepad::poll(ui);
        loop {
            match select(requests.next(), socket.next()).await {
                Either::Left((Some(request), _)) => drop(socket.send(Message::Bytes(request.encode_to_vec())).await),
                Either::Left((None, _)) => break,
                Either::Right((message, _)) => match reply_in(message) {
                    Some(reply) => receive(ui, reply, sender.is_closed()),
                    None if sender.is_closed() => return,
                    None => return ui.update(Editor::connection_lost),
                },
            }
        }
        drop(polling);
        while let Some(reply) = reply_in(socket.next().await) {
            receive(ui, reply, true);
        }
    });
}

/// `None` once the socket has closed.
fn reply_in<E>(message: Option<Result<Message, E>>) -> Option<PlayReply> {
    let Message::Bytes(bytes) = message?.ok()? else { return None };
    PlayReply::decode(&*bytes).ok()
}

fn receive(ui: Ui, reply: PlayReply, has_stopped: bool) {
    match has_stopped || ui.read(|editor| editor.run.is_none()) {
        true => ui.update(|editor| editor.receive_after_stop(reply)),
        false => ui.update_live(|editor| editor.receive(reply, dom::now_ms())),
    }
}
