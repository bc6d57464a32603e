use crate::fixtures::{first_game, key};
use crate::sessions::{Game, listed};
use futures_util::{SinkExt, StreamExt};
use pinwheel_e2e::{PATIENCE, Studio, wait_until};
use pinwheel_proto::{Clock, Frame, PlayInput, PlayReply, PlayRequest, PlayStart, play_reply, play_request};
use pinwheel_proto::{Input, PlaySeek, Pointer, RunEdit, Watch, input, run_edit};
use proptest::prelude::{Strategy, any, prop};
use proptest::{strategy::ValueTree, test_runner::TestRunner};
use prost::Message as _;
use reqwest::header::AUTHORIZATION;
use tokio_tungstenite::tungstenite::{self, Message, client::IntoClientRequest};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

pub struct Socket(WebSocketStream<MaybeTlsStream<tokio::net::TcpStream>>);

fn address(studio: &Studio) -> String {
    format!("{}/api/play", studio.url.replace("http", "ws"))
}

pub fn start(document_json: String, clock: Clock) -> Message {
    message(play_request::Kind::Start(PlayStart { document_json, clock: clock.into(), ..Default::default() }))
}

pub fn message(kind: play_request::Kind) -> Message {
    Message::binary(PlayRequest { kind: Some(kind) }.encode_to_vec())
}

impl Socket {
    pub async fn open(studio: &Studio, first: Message) -> Self {
        let mut request = address(studio).into_client_request().unwrap();
        request
            .headers_mut()
            .extend(studio.token().and_then(|token| token.header()).map(|value| (AUTHORIZATION, value)));
        Self::connect(request, first).await.unwrap()
    }

    /// With no token. `base` is what stands before `/play`.
    pub async fn as_guest(studio: &Studio, base: &str, first: Message) -> tungstenite::Result<Self> {
        Self::connect(address(studio).replace("/api", base), first).await
    }

    async fn connect(request: impl IntoClientRequest + Unpin, first: Message) -> tungstenite::Result<Self> {
        let mut socket = Self(connect_async(request).await?.0);
        socket.0.send(first).await.map(|()| socket)
    }

    pub async fn started(&mut self) -> String {
        match self.reply().await {
            Some(play_reply::Kind::Started(id)) => id,
            other => panic!("the run did not start: {other:?}"),
        }
    }

    /// A closed socket shows in its replies.
    pub async fn send(&mut self, kind: play_request::Kind) {
        self.0.send(message(kind)).await.ok();
    }

    pub async fn say_goodbye(mut self) {
        self.0.close(None).await.unwrap();
        while self.reply().await.is_some() {}
    }

    pub async fn play(studio: &Studio, clock: Clock) -> (Self, Game) {
        let mut socket = Self::open(studio, start(first_game(), clock)).await;
        let id = socket.started().await;
        (socket, Game { sessions: studio.sessions().await, id })
    }

    pub async fn press(&mut self, name: &str, sequence: u64) {
        self.send(play_request::Kind::Input(PlayInput { sequence, input: key(name, 1.0) })).await;
    }

    /// `None` once the socket has closed.
    pub async fn reply(&mut self) -> Option<play_reply::Kind> {
        let deadline = tokio::time::Instant::now() + PATIENCE;
        loop {
            match tokio::time::timeout_at(deadline, self.0.next()).await.expect("no reply came")?.ok()? {
                Message::Binary(bytes) => return PlayReply::decode(bytes).unwrap().kind,
                Message::Close(_) => return None,
                _ => {}
            }
        }
    }

    pub async fn frame_where(&mut self, is_wanted: impl Fn(&Frame) -> bool) -> Frame {
        loop {
            match self.reply().await {
                Some(play_reply::Kind::Frame(frame)) if is_wanted(&frame) => return frame,
                Some(play_reply::Kind::Frame(_)) => {}
                other => panic!("expected a frame: {other:?}"),
            }
        }
    }

    pub async fn error_code(&mut self) -> String {
        loop {
            if let play_reply::Kind::Error(error) = self.reply().await.expect("the socket closed without an error") {
                return error.code;
            }
        }
    }
}

#[tokio::test]
async fn a_socket_carries_input_holding_and_frames_and_closing_it_stops_the_session() {
    let studio = Studio::serve().await;
    let (mut socket, game) = Socket::play(&studio, Clock::Manual).await;
    assert!(!socket.frame_where(|_| true).await.draw.unwrap().items.is_empty());
    let start = game.hero_x().await;

    socket.press("NoSuchKey", 1).await;
    assert_eq!(socket.error_code().await, "E_KEY_UNKNOWN");
    socket.press("Right", 2).await;
    socket.frame_where(|frame| frame.acknowledged == 2).await;
    game.step(30).await.unwrap();
    socket.frame_where(|frame| frame.tick == 30).await;
    assert!(game.hero_x().await > start + 1.0);

    socket.0.send(message(play_request::Kind::Hold(true))).await.unwrap();
    socket.frame_where(|frame| frame.held).await;
    drop(socket);
    wait_until("the session has stopped", async || listed(&game.sessions).await.is_empty()).await;
}

#[tokio::test]
async fn a_client_that_stalls_gets_no_backlog() {
    let studio = Studio::serve().await;
    let (mut socket, game) = Socket::play(&studio, Clock::Realtime).await;
    wait_until("two seconds of ticks have passed", async || game.tick().await > 120).await;
    let mut stale_frames = 0;
    while socket.frame_where(|_| true).await.tick < 120 {
        stale_frames += 1;
    }
    assert!(stale_frames <= 8, "{stale_frames} stale frames came first");
    socket.frame_where(|frame| frame.tick > 150).await;
}

#[tokio::test]
async fn a_bad_start_gets_a_coded_error_and_a_closed_socket() {
    let studio = Studio::serve().await;
    for (first, code) in [
        (Message::text("hello"), "E_PROTOCOL"),
        (Message::binary(vec![0xff; 9]), "E_PROTOCOL"),
        (message(play_request::Kind::Hold(true)), "E_PROTOCOL"),
        (start("{".into(), Clock::Manual), "E_PARSE"),
    ] {
        let mut socket = Socket::open(&studio, first).await;
        assert_eq!((&*socket.error_code().await, socket.reply().await), (code, None));
    }
    assert_eq!(listed(&studio.sessions().await).await, [""; 0]);

    let mut foreign = address(&studio).into_client_request().unwrap();
    foreign.headers_mut().insert("origin", "http://elsewhere.test".parse().unwrap());
    assert!(matches!(connect_async(foreign).await, Err(tungstenite::Error::Http(it)) if it.status() == 403));
}

/// Requests of every kind, with a few bytes changed.
fn spoiled_requests() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let edit = |kind| play_request::Kind::Edit(RunEdit { kind: Some(kind), sequence: 1 });
    let pointer = Input { kind: Some(input::Kind::Pointer(Pointer { x: 1.0, y: 2.0 })), value: 1.0, player: 1 };
    let kinds = vec![
        play_request::Kind::Input(PlayInput { sequence: 1, input: key("Right", 1.0) }),
        play_request::Kind::Input(PlayInput { sequence: 1, input: Some(pointer) }),
        play_request::Kind::Watch(Watch { interval: 1, graph_id: Some("a".into()), physics: true, ..Watch::default() }),
        play_request::Kind::Seek(PlaySeek { sequence: 1, tick: 1 }),
        play_request::Kind::Hold(true),
        play_request::Kind::Step(2),
        play_request::Kind::LoopTicks(2),
        play_request::Kind::Record(true),
        edit(run_edit::Kind::EditJson(r#"{"op": "rename", "name": "New"}"#.into())),
        edit(run_edit::Kind::PreviewJson(r#"{"op": "batch", "edits": []}"#.into())),
        edit(run_edit::Kind::Undo(true)),
    ];
    let changes = prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..3);
    let spoil = |(kind, changes): (_, Vec<(prop::sample::Index, u8)>)| {
        let mut bytes = PlayRequest { kind: Some(kind) }.encode_to_vec();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes
    };
    prop::collection::vec((prop::sample::select(kinds), changes).prop_map(spoil), 300)
}

#[tokio::test]
async fn a_spoiled_request_is_carried_out_or_gets_a_coded_error_and_never_breaks_the_session() {
    const LAST: u64 = u64::MAX;
    let studio = Studio::serve().await;
    let requests = spoiled_requests().new_tree(&mut TestRunner::deterministic()).unwrap().current();
    let (readable, unreadable): (Vec<_>, Vec<_>) = requests.into_iter().partition(|bytes| {
        use play_request::Kind::{Join, Start, Stop};
        let kind = PlayRequest::decode(&bytes[..]).ok().and_then(|request| request.kind);
        !matches!(kind, None | Some(Start(_) | Join(_) | Stop(_)))
    });
    assert!(readable.len() > 100);
    let (mut socket, _) = Socket::play(&studio, Clock::Manual).await;
    for bytes in readable {
        socket.0.send(Message::binary(bytes)).await.unwrap();
    }
    socket.press("Left", LAST).await;
    loop {
        match socket.reply().await.expect("the socket stays open") {
            play_reply::Kind::Frame(frame) if frame.acknowledged == LAST => break,
            play_reply::Kind::Frame(frame) => assert_eq!((frame.error, frame.ended), (None, false)),
            play_reply::Kind::Error(error) => assert_ne!(error.code, "E_INTERNAL", "{error:?}"),
            _ => {}
        }
    }
    let undecodable = unreadable.into_iter().find(|bytes| PlayRequest::decode(&bytes[..]).is_err());
    socket.0.send(Message::binary(undecodable.unwrap())).await.unwrap();
    assert_eq!(socket.error_code().await, "E_PROTOCOL");
}

#[tokio::test]
async fn a_socket_without_a_host_key_ends_with_either_process() {
    let studio = Studio::serve().await;
    let (_socket, game) = Socket::play(&studio, Clock::Realtime).await;
    assert_eq!(listed(&game.sessions).await, [&*game.id]);
    studio.kill("gateway").await;
    wait_until("the session has stopped", async || listed(&game.sessions).await.is_empty()).await;

    studio.wait_until_ready().await;
    let (mut socket, _) = Socket::play(&studio, Clock::Realtime).await;
    studio.take_away("sessions").await;
    assert_eq!(socket.error_code().await, "E_SERVICE_UNAVAILABLE");
    studio.bring_back("sessions").await;
    Socket::play(&studio, Clock::Realtime).await.0.frame_where(|frame| frame.tick > 0).await;
}

#[tokio::test]
async fn a_flood_of_messages_is_refused_with_a_code() {
    let studio = Studio::serve().await;
    let (Socket(socket), _) = Socket::play(&studio, Clock::Manual).await;
    let (mut sink, stream) = socket.split();
    let flood = async {
        for _ in 0..10_000 {
            sink.feed(Message::Pong(Default::default())).await.ok();
        }
        sink.flush().await.ok();
        tokio::time::sleep(PATIENCE).await;
        None
    };
    let codes = stream.filter_map(async |message| match PlayReply::decode(message.ok()?.into_data()).ok()?.kind? {
        play_reply::Kind::Error(error) => Some(error.code),
        _ => None,
    });
    let mut codes = std::pin::pin!(codes);
    let code = tokio::select! { code = codes.next() => code, none = flood => none };
    assert_eq!(code.unwrap(), "E_RATE_LIMIT");
}
