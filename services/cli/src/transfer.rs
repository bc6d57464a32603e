//! `pinwheel seed`, `import` and `export`: HTTP calls to a studio, which for a data folder is started on the spot.

use crate::{game, print_line, process};
use pinwheel_archive::{MISSING_FILES_HEADER, file_stem};
use pinwheel_kit::{Shutdown, io_error, server};
use pinwheel_model::{Code, Error, Result, parse_json};
use serde_json::{Value, json};
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ImportOptions {
    /// A .pinwheel archive, a project's JSON, a Codako game, or example:NAME
    game: PathBuf,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
pub struct ExportOptions {
    /// A project's id, or its name if no other has it
    project: String,
    /// The file to write, replacing any that is there [default: a new NAME.pinwheel]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
pub struct Place {
    /// A running studio, such as http://localhost:5173, instead of a data folder
    #[arg(long, env = "PINWHEEL_URL")]
    url: Option<String>,
    /// The data folder. A studio may be running on it
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    data: PathBuf,
}

pub async fn seed(place: Place) -> Result<()> {
    let seed_all = async |studio: &Studio| {
        let examples = studio.json("examples", None).await?;
        for example in examples.as_array().into_iter().flatten().rev().filter_map(|example| example["id"].as_str()) {
            let answer = studio.json(&format!("examples/{example}"), Some(Vec::new())).await?;
            print_line(json!({"example": example, "id": answer["id"], "created": answer["created"]}))?;
        }
        Ok(())
    };
    place.with_studio(seed_all).await
}

pub async fn import(options: ImportOptions) -> Result<()> {
    let archive = game::open(&options.game)?.write()?;
    let answer = options.place.with_studio(async |studio| studio.json("archives", Some(archive)).await).await?;
    for repair in serde_json::from_value::<Vec<Error>>(answer["repairs"].clone()).unwrap_or_default() {
        eprintln!("warning: {repair}");
    }
    print_line(json!({"id": answer["id"], "revision": answer["revision"]}))
}

pub async fn export(options: ExportOptions) -> Result<()> {
    if options.place.url.is_none() {
        options.place.data.metadata().map_err(io_error(&options.place.data))?;
    }
    let download = async |studio: &Studio| {
        let (id, name) = studio.find(&options.project).await?;
        let response = studio.call(&format!("projects/{id}/archive"), None).await?;
        if let Some(count) = response.headers().get(MISSING_FILES_HEADER).filter(|count| *count != "0") {
            let count = count.to_str().unwrap_or_default();
            eprintln!("warning: {}", Error::new(Code::AssetIo, format!("The store lacks {count} of the files.")));
        }
        Ok((name, response.bytes().await.map_err(|_| studio.unreachable())?))
    };
    let (name, bytes) = options.place.with_studio(download).await?;

    let path = options.output.clone().unwrap_or_else(|| format!("{}.pinwheel", file_stem(&name)).into());
    let file = if options.output.is_some() { std::fs::File::create(&path) } else { std::fs::File::create_new(&path) };
    file.and_then(|mut file| file.write_all(&bytes)).map_err(io_error(&path))?;
    print_line(path.display())
}

/// The id and the name.
fn find_project(listing: &Value, wanted: &str) -> Result<(String, String)> {
    let text = |project: &Value, key: &str| project[key].as_str().unwrap_or_default().to_owned();
    let projects = listing.as_array().into_iter().flatten().map(|project| (text(project, "id"), text(project, "name")));
    let (by_id, others): (Vec<_>, Vec<_>) = projects.partition(|(id, _)| id == wanted);
    let by_name: Vec<_> = others.into_iter().filter(|(_, name)| name == wanted).collect();
    match (by_id.as_slice(), by_name.as_slice()) {
        ([project], _) | (_, [project]) => Ok(project.clone()),
        (_, []) => Err(Error::new(Code::ProjectUnknown, format!("No project has the id or the name {wanted:?}."))),
        (_, several) => {
            let ids: Vec<_> = several.iter().map(|(id, _)| id.as_str()).collect();
            let error = Error::new(Code::ParamsInvalid, format!("{} projects are called {wanted:?}.", ids.len()));
            Err(error.hint(format!("Give one of their ids: {}.", ids.join(", "))))
        }
    }
}

impl Place {
    pub async fn with_studio<T>(&self, work: impl AsyncFnOnce(&Studio) -> Result<T>) -> Result<T> {
        match &self.url {
            Some(url) => work(&Studio { url: url.trim_end_matches('/').to_owned() }).await,
            None => with_own_studio(&self.data, work).await,
        }
    }
}

/// Runs the two services and a gateway inside this process, so that a folder gets the same checks as a server.
async fn with_own_studio<T>(data: &Path, work: impl AsyncFnOnce(&Studio) -> Result<T>) -> Result<T> {
    let listen = || -> Result<(String, TcpListener)> {
        let listener = server::listen((Ipv4Addr::LOCALHOST, 0).into())?;
        Ok((listener.local_addr().map_err(process::failed)?.to_string(), listener))
    };
    let (projects, assets, gateway) = (listen()?, listen()?, listen()?);
    let database_url = std::env::var("PINWHEEL_DATABASE_URL").ok();
    // These commands never call the other two services.
    let (shaders, sessions) = (projects.0.clone(), projects.0.clone());
    let config = pinwheel_gateway::Config {
        projects: projects.0,
        assets: assets.0,
        shaders,
        sessions,
        allow_host: vec![],
        seeding: pinwheel_gateway::Seeding { no_examples: true },
    };

    let done = Shutdown::new();
    let work = async {
        let _finish = done.drop_guard_ref();
        work(&Studio { url: format!("http://{}", gateway.0) }).await
    };
    let outcome = tokio::try_join!(
        pinwheel_projects::serve(
            pinwheel_projects::Config { database_url, data: data.into() },
            projects.1,
            done.clone()
        ),
        pinwheel_assets::serve(
            pinwheel_assets::Config { data: data.into(), bucket: pinwheel_assets::Bucket::from_environment() },
            assets.1,
            done.clone()
        ),
        pinwheel_gateway::serve(config, &[], gateway.1, done.clone()),
        work,
    );
    Ok(outcome?.3)
}

#[derive(Clone)]
pub struct Studio {
    url: String,
}

impl Studio {
    /// Takes an id or a name, and answers both.
    pub async fn find(&self, project: &str) -> Result<(String, String)> {
        find_project(&self.json("projects", None).await?, project)
    }

    pub async fn bytes(&self, route: &str) -> Result<Vec<u8>> {
        Ok(self.call(route, None).await?.bytes().await.map_err(|_| self.unreachable())?.into())
    }

    pub async fn json(&self, route: &str, body: Option<Vec<u8>>) -> Result<Value> {
        parse_json(&self.call(route, body).await?.bytes().await.map_err(|_| self.unreachable())?)
    }

    /// A POST if there is a body, else a GET.
    async fn call(&self, route: &str, body: Option<Vec<u8>>) -> Result<reqwest::Response> {
        let client = process::http_client(&self.url).build().map_err(|_| self.unreachable())?;
        let url = format!("{}/api/{route}", self.url);
        let request = body.map_or_else(|| client.get(&url), |body| client.post(&url).body(body));
        let response = request.send().await.map_err(|_| self.unreachable())?;
        if response.status().is_success() {
            return Ok(response);
        }
        Err(response.json().await.unwrap_or_else(|_| self.unreachable()))
    }

    fn unreachable(&self) -> Error {
        Error::new(Code::ServiceUnavailable, format!("No studio answers at {}.", self.url))
            .hint("The address must start with http:// or https://.")
    }
}
