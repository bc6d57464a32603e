use crate::{Example, canvas};
use pinwheel_catalog::NODES;
use pinwheel_model::types::texture;
use pinwheel_model::{AssetType, Edge, Edit, FileKind, Id, IdSource, NewObject, PortRef, Position, Project, Value};
use sha2::{Digest, Sha256};

/// Makes a project edit by edit. It panics on a refused edit, which is a mistake in the calling code.
pub struct Builder {
    pub project: Project,
    pub ids: IdSource,
    /// Where [`Builder::place`] puts objects; the first scene to begin with.
    pub holder: Id,
    files: Vec<(FileKind, String, Vec<u8>)>,
}

impl Builder {
    pub fn new(name: &str) -> Self {
        let mut ids = IdSource::new(0x5eed_5eed_5eed_5eed_5eed_5eed_5eed_5eed);
        let project = Project::blank(name, &mut ids).expect("the name is valid");
        let holder = project.start_scene().expect("a blank project has a scene").id.clone();
        Self { project, ids, holder, files: Vec::new() }
    }

    #[track_caller]
    pub fn apply(&mut self, edit: Edit) -> Edit {
        match self.project.apply(&edit, &NODES) {
            Ok(inverse) => inverse,
            Err(error) => panic!("{error} in {edit:?}"),
        }
    }

    #[track_caller]
    pub fn set(&mut self, id: &Id, values: &[(&str, Value)]) {
        self.apply(Edit::batch(values.iter().map(|(key, value)| Edit::set(id, key, value.clone()))));
    }

    #[track_caller]
    pub fn asset(&mut self, asset_type: &AssetType, name: &str, properties: &[(&str, Value)]) -> Id {
        let id = self.ids.fresh();
        self.apply(Edit::add_asset(&id, asset_type, name));
        self.set(&id, properties);
        id
    }

    pub fn texture(&mut self, name: &str, (width, height, rgba): (u32, u32, Vec<u8>)) -> Id {
        let file = self.store(FileKind::Textures, "png", canvas::png(width, height, &rgba));
        let properties =
            [("file", file.as_str().into()), ("width", f64::from(width).into()), ("height", f64::from(height).into())];
        self.asset(&texture::TYPE, name, &properties)
    }

    /// Keeps a file with the project, and answers its stored name.
    pub(crate) fn store(&mut self, kind: FileKind, extension: &str, bytes: Vec<u8>) -> String {
        let hash: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        let file = format!("{hash}.{extension}");
        self.files.push((kind, file.clone(), bytes));
        file
    }

    #[track_caller]
    pub fn place(&mut self, asset: &Id, parent: Option<&Id>, [x, y]: [f64; 2]) -> Id {
        let (id, position) = (self.ids.fresh(), Position { x, y, z: 0.0 });
        self.apply(Edit::AddObject(NewObject {
            position,
            parent_id: parent.cloned(),
            ..NewObject::new(&self.holder, &id, asset)
        }));
        id
    }

    /// A new asset, placed once; gives the object.
    #[track_caller]
    pub fn object(
        &mut self,
        asset_type: &AssetType,
        name: &str,
        parent: Option<&Id>,
        position: [f64; 2],
        properties: &[(&str, Value)],
    ) -> Id {
        let asset = self.asset(asset_type, name, properties);
        self.place(&asset, parent, position)
    }

    pub fn graph(&mut self, asset_type: &AssetType, name: &str) -> GraphBuilder<'_> {
        GraphBuilder { asset: self.asset(asset_type, name, &[]), builder: self }
    }

    pub fn files(&self) -> &[(FileKind, String, Vec<u8>)] {
        &self.files
    }

    pub fn finish(self) -> Example {
        Example { project: self.project, files: self.files }
    }
}

pub struct GraphBuilder<'a> {
    pub(crate) builder: &'a mut Builder,
    pub asset: Id,
}

impl GraphBuilder<'_> {
    #[track_caller]
    pub fn node(&mut self, node_type: &str, [x, y]: [f64; 2], values: &[(&str, Value)]) -> Id {
        let id = self.builder.ids.fresh();
        self.builder.apply(Edit::add_node(&self.asset, &id, node_type, x, y));
        self.builder.set(&id, values);
        id
    }

    #[track_caller]
    pub fn wire(&mut self, from: &Id, output: &str, to: &Id, input: &str) {
        self.builder.apply(Edit::Connect(Edge { from: PortRef::new(from, output), to: PortRef::new(to, input) }));
    }
}
