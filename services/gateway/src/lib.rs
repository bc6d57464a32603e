//! The gateway: serves the front end, and turns HTTP and WebSocket requests into gRPC calls. It keeps no state.

mod api;
mod front_end;
mod guard;
mod health;
mod limits;
mod login;
mod observe;
mod play;
mod reply;
mod shelf;

pub use front_end::StaticFile;

use actix_web::{App, HttpServer, middleware, web};
use pinwheel_kit::client::Channel;
use pinwheel_kit::{Service, Shutdown, client, server::SHUTDOWN_GRACE};
use pinwheel_model::{Code, Error, Result};
use std::net::TcpListener;

/// Below it is all that a play link or an invitation reaches.
const GUEST: &str = "/api/{door:share|join}/{secret}";
/// Styles are inline because views place things by them. Nothing is fetched from anywhere else.
const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'self'";

#[derive(Debug, clap::Args)]
pub struct Config {
    /// The project service
    #[arg(long, env = "PINWHEEL_PROJECTS", value_name = "HOST:PORT")]
    #[arg(default_value_t = Service::Projects.default_address().to_string())]
    pub projects: String,
    /// The asset service
    #[arg(long, env = "PINWHEEL_ASSETS", value_name = "HOST:PORT")]
    #[arg(default_value_t = Service::Assets.default_address().to_string())]
    pub assets: String,
    /// The shader service
    #[arg(long, env = "PINWHEEL_SHADERS", value_name = "HOST:PORT")]
    #[arg(default_value_t = Service::Shaders.default_address().to_string())]
    pub shaders: String,
    /// The session service
    #[arg(long, env = "PINWHEEL_SESSIONS", value_name = "HOST:PORT")]
    #[arg(default_value_t = Service::Sessions.default_address().to_string())]
    pub sessions: String,
    /// Names, besides loopback ones, under which browsers may reach the editor
    #[arg(long, env = "PINWHEEL_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    pub allow_host: Vec<String>,
    #[command(flatten)]
    pub seeding: Seeding,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Seeding {
    /// Do not store the example games at the first start
    #[arg(long, env = "PINWHEEL_NO_EXAMPLES", value_parser = clap::builder::FalseyValueParser::new())]
    pub no_examples: bool,
}

struct Gateway {
    /// In the order of `Service::ALL`.
    channels: [Channel; 4],
    allowed_hosts: Vec<String>,
    front_end: &'static [StaticFile],
    shelf: shelf::Shelf,
    sockets: limits::Sockets,
    shutdown: Shutdown,
}

type State = web::Data<Gateway>;

impl Gateway {
    fn channel(&self, service: Service) -> Channel {
        self.channels[service as usize].clone()
    }

    fn projects(&self) -> client::Projects {
        client::projects(self.channel(Service::Projects))
    }

    fn assets(&self) -> client::Assets {
        client::assets(self.channel(Service::Assets))
    }

    fn studio(&self) -> pinwheel_archive::Studio {
        pinwheel_archive::Studio { projects: self.projects(), assets: self.assets() }
    }

    fn shaders(&self) -> client::Shaders {
        client::shaders(self.channel(Service::Shaders))
    }

    fn sessions(&self) -> client::Sessions {
        client::sessions(self.channel(Service::Sessions))
    }
}

pub async fn serve(
    config: Config,
    front_end: &'static [StaticFile],
    listener: TcpListener,
    shutdown: Shutdown,
) -> Result<()> {
    let [projects, assets, shaders, sessions] =
        [&config.projects, &config.assets, &config.shaders, &config.sessions].map(|address| client::channel(address));
    let state = State::new(Gateway {
        channels: [projects?, assets?, shaders?, sessions?],
        allowed_hosts: config.allow_host,
        front_end,
        shelf: shelf::Shelf::new(config.seeding),
        sockets: limits::Sockets::default(),
        shutdown: shutdown.clone(),
    });
    tokio::spawn(shutdown.clone().run_until_cancelled_owned(shelf::seed_when_possible(state.clone())));
    let app = move || {
        let headers = middleware::DefaultHeaders::new()
            .add(("x-content-type-options", "nosniff"))
            .add(("content-security-policy", CONTENT_POLICY))
            // The address of a shared game is its secret.
            .add(("referrer-policy", "same-origin"))
            .add(("cross-origin-resource-policy", "same-origin"))
            .add(("cache-control", "no-store"));
        App::new()
            .app_data(state.clone())
            .wrap(middleware::from_fn(limits::share_memory))
            .wrap(middleware::from_fn(login::demand_token))
            .wrap(middleware::from_fn(guard::refuse_foreigners))
            .wrap(middleware::from_fn(observe::record))
            .wrap(headers)
            .configure(routes)
    };
    let failed = |error| Error::new(Code::Internal, format!("The HTTP server failed: {error}."));
    let server = HttpServer::new(app).tcp_nodelay(true).shutdown_timeout(SHUTDOWN_GRACE.as_secs());
    server.shutdown_signal(shutdown.cancelled_owned()).listen(listener).map_err(failed)?.run().await.map_err(failed)
}

fn routes(config: &mut web::ServiceConfig) {
    use actix_web::guard::{Any, Get, Head};
    use api::{archives, bin, examples, files, links, projects, revisions, scripts, shaders};
    let get = || web::route().guard(Any(Get()).or(Head()));
    config
        .route(GUEST, get().to(api::guests::document).wrap(middleware::Compress::default()))
        .route(&format!("{GUEST}/files/{{kind}}/{{file}}"), get().to(api::guests::file))
        .route(&format!("{GUEST}/shaders/{{asset}}"), get().to(api::guests::shader))
        .route(&format!("{GUEST}/play"), web::get().to(play::connect_guest))
        .route("/api/login", web::post().to(login::log_in))
        .route("/api/projects", get().to(projects::list))
        .route("/api/projects", web::post().to(projects::create))
        .route("/api/projects/{id}", get().to(projects::load).wrap(middleware::Compress::default()))
        .route("/api/projects/{id}", web::put().to(projects::save))
        .route("/api/projects/{id}", web::delete().to(projects::delete))
        .route("/api/projects/{id}/edits", web::post().to(projects::apply_edits))
        .route("/api/projects/{id}/archive", get().to(archives::export))
        .route("/api/projects/{id}/link", get().to(links::get))
        .route("/api/projects/{id}/link", web::put().to(links::share))
        .route("/api/projects/{id}/link", web::delete().to(links::revoke))
        .route("/api/projects/{id}/revisions", get().to(revisions::list))
        .route("/api/projects/{id}/revisions/{revision}", get().to(revisions::load))
        .route("/api/projects/{id}/revisions/{revision}/name", web::put().to(revisions::name))
        .route("/api/projects/{id}/revisions/{revision}/restore", web::post().to(revisions::restore))
        .route("/api/bin", get().to(bin::list))
        .route("/api/bin/{id}", web::delete().to(bin::purge))
        .route("/api/bin/{id}/restore", web::post().to(bin::restore))
        .route("/api/archives", web::post().to(archives::import))
        .route("/api/{row:examples|templates}", get().to(examples::list))
        .route("/api/{row:examples|templates}/{id}/thumbnail", get().to(examples::thumbnail))
        .route("/api/examples/{id}", web::post().to(examples::seed))
        .route("/api/templates/{id}", web::post().to(examples::create))
        .route("/api/files/{kind}", get().to(files::list))
        .route("/api/files/{kind}", web::post().to(files::upload))
        .route("/api/files/{kind}/{file}", get().to(files::download))
        .route("/api/scripts/check", web::post().to(scripts::check))
        .route("/api/shaders/compile", web::post().to(shaders::compile))
        .route("/api/shaders/preview", web::post().to(shaders::preview))
        .route("/api/play", web::get().to(play::connect))
        .route("/healthz", get().to(health::alive))
        .route("/readyz", get().to(health::ready))
        .route("/metrics", get().to(observe::report))
        .default_service(web::to(front_end::serve));
}
