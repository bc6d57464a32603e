use super::{api, gamepad, savegame};
use crate::{dom, ui::Ui};
use futures_channel::mpsc::{UnboundedSender, unbounded};
use futures_util::future::{Either, select};
use futures_util::{SinkExt, StreamExt};
use gloo_net::websocket::{Message, futures::WebSocket};
use gloo_timers::future::TimeoutFuture;
use pinwheel_editor::Editor;
use pinwheel_model::ErrorClass;
use pinwheel_proto::{PlayJoin, PlayReply, PlayRequest, PlayStart, play_request};
use prost::Message as _;
use std::cell::RefCell;

const RETRY_MS: u32 = 500;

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

pub fn start(ui: Ui, start: PlayStart) {
    let saved_json = Some(pinwheel_model::json_text(&savegame::load(ui)));
    connect(ui, play_request::Kind::Start(PlayStart { saved_json, ..start }));
}

pub fn join(ui: Ui, join: PlayJoin) {
    if !ui.read(|editor| editor.run.as_ref().is_some_and(|run| run.link.is_broken())) {
        return connect(ui, play_request::Kind::Join(join));
    }
    ui.io.speakers.silence();
    wasm_bindgen_futures::spawn_local(async move {
        TimeoutFuture::new(RETRY_MS).await;
        // A socket cannot tell why it was turned away.
        let refusal = if api::is_guest() { api::load_shared().await.err() } else { None };
        let is_wanted = ui.read(|editor| editor.run.as_ref().map(|run| &run.link.seat) == join.seat.as_ref());
        match refusal.filter(|error| error.code.class() != ErrorClass::Unavailable) {
            _ if !is_wanted => {}
            Some(error) => ui.update(|editor| editor.receive_error(&error)),
            None => connect(ui, play_request::Kind::Join(join)),
        }
    });
}

fn connect(ui: Ui, first: play_request::Kind) {
    let origin = sycamore::web::window().location().origin().unwrap_or_default();
    let Ok(mut socket) = WebSocket::open(&format!("{}{}/play", origin.replacen("http", "ws", 1), api::base())) else {
        return ui.update(Editor::connection_lost);
    };
    let (sender, mut requests) = unbounded();
    ui.io.socket.0.replace(Some(sender.clone()));
    ui.io.socket.send(PlayRequest { kind: Some(first) });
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
