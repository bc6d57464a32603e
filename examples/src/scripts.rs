use crate::{Builder, GraphBuilder};
use pinwheel_model::types::script;
use pinwheel_model::{Edit, Id};

impl Builder {
    /// A new script asset. Its variables are `declared` as in a graph: `speed:2 name:"Ada"`.
    #[track_caller]
    pub fn script(&mut self, name: &str, declared: &str, source: &str) -> Id {
        let asset = self.asset(&script::TYPE, name, &[]);
        self.apply(Edit::SetSource { id: asset.clone(), source: source.into() });
        if !declared.is_empty() {
            GraphBuilder { builder: self, asset: asset.clone() }.write(&format!("var {declared}"));
        }
        asset
    }
}
