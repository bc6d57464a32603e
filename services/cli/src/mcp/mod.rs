//! `pinwheel mcp`: projects and files are a studio's, and games run in this process.

mod playing;
mod projects;

use crate::transfer::{Place, Studio};
use crate::{Code, Error, Result};
use pinwheel_model::from_json;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use schemars::JsonSchema;
use serde_json::{Value as Json, json};
use tokio::sync::Mutex;

const INSTRUCTIONS: &str = "Pinwheel builds 2D games from assets, scenes and node graphs, and plays them \
    deterministically at 60 ticks a second; y points down. Start with `catalog`. Build with `create_project`, \
    `upload_file` and `edit_project`. Then `play`, `step`, `get` and `capture`. After an edit, `play` again.";

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    place: Place,
}

pub async fn serve(options: Options) -> Result<()> {
    let failed =
        |cause: &dyn std::fmt::Display| Error::new(Code::Protocol, format!("The MCP connection failed: {cause}."));
    let work = async |studio: &Studio| {
        let server = Server(Mutex::new(Desk { studio: studio.clone(), playing: None }));
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|error| failed(&error)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(failed(&error)),
        }
    };
    options.place.with_studio(work).await
}

/// What the tools work on, one call at a time.
struct Desk {
    studio: Studio,
    playing: Option<playing::Playing>,
}

type Answer = Result<Vec<ContentBlock>>;

fn answer(json: Json) -> Answer {
    Ok(vec![ContentBlock::text(json.to_string())])
}

/// A tool's description is the doc comment of its arguments.
fn describe<Arguments: JsonSchema>(name: &'static str) -> Tool {
    let mut schema = std::mem::take(schemars::schema_for!(Arguments).ensure_object());
    let [description, ..] = ["description", "title", "$schema"].map(|key| schema.remove(key).unwrap_or_default());
    schema.entry("properties").or_insert(json!({}));
    Tool::new(name, description.as_str().unwrap_or_default().replace('\n', " "), schema)
}

macro_rules! tools {
    ($($name:ident($arguments:ty),)*) => {
        fn tools() -> Vec<Tool> {
            vec![$(describe::<$arguments>(stringify!($name)),)*]
        }

        impl Desk {
            async fn call(&mut self, tool: &str, arguments: Json) -> Option<Answer> {
                match tool {
                    $(stringify!($name) => Some(async { self.$name(from_json(arguments)?).await }.await),)*
                    _ => None,
                }
            }
        }
    };
}

tools! {
    catalog(projects::Catalog),
    list_projects(projects::List),
    create_project(projects::Create),
    read_project(projects::Read),
    edit_project(projects::Edit),
    upload_file(projects::Upload),
    play(playing::Play),
    step(playing::Step),
    get(playing::Get),
    run_steps(playing::RunSteps),
    seek(playing::Seek),
    capture(playing::Capture),
}

struct Server(Mutex<Desk>);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("pinwheel", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (name, arguments) = (request.name, request.arguments.unwrap_or_default());
        match self.0.lock().await.call(&name, arguments.into()).await {
            Some(Ok(content)) => Ok(CallToolResult::success(content).into()),
            Some(Err(error)) => Ok(CallToolResult::error(vec![ContentBlock::text(json!(error).to_string())]).into()),
            None => Err(ErrorData::invalid_params(format!("There is no tool called {name:?}."), None)),
        }
    }
}
