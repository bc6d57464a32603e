use crate::Editor;
use crate::command::require;
use crate::graph::CopiedNodes;
use crate::tabs::StageKind;
use pinwheel_geometry::DVec2;
use pinwheel_model::types::Content;
use pinwheel_model::{CopiedObjects, Result};

#[derive(Clone)]
pub(crate) enum Clipboard {
    Objects(CopiedObjects),
    Keys(crate::timeline::CopiedKeys),
    Nodes { from: Content, nodes: CopiedNodes },
}

impl Editor {
    pub fn copy(&mut self) {
        let Some(home) = self.selection.first().and_then(|id| self.project.asset(&self.home_of(id)?)) else { return };
        self.clipboard = Some(match home.asset_type.content {
            from @ Content::Graph(_) => Clipboard::Nodes { from, nodes: CopiedNodes::of(&home.graph, &self.selection) },
            Content::Rows => Clipboard::Keys(self.copy_keys()),
            _ => Clipboard::Objects(self.project.copy_objects(home, &self.selection)),
        });
    }

    pub(crate) fn check_paste(&self) -> Result<()> {
        let staged = self.staged_asset().map(|asset| asset.asset_type.content);
        match &self.clipboard {
            None => require(false, "Nothing has been copied."),
            Some(Clipboard::Objects(_)) => {
                require(staged == Some(Content::Objects), "Objects are pasted into a scene or a container.")
            }
            Some(Clipboard::Keys(_)) => require(staged == Some(Content::Rows), "Keys are pasted into an animation."),
            Some(Clipboard::Nodes { from, .. }) => {
                require(staged == Some(*from), "Nodes are pasted into the kind of graph that they came from.")
            }
        }
    }

    /// Under the pointer, or one grid step beside the original.
    pub(crate) fn paste(&mut self) -> Result<()> {
        let (Some(target), Some(clipboard)) =
            (self.staged_asset().map(|asset| asset.id.clone()), self.clipboard.clone())
        else {
            return Ok(());
        };
        let step = if self.stage_kind() == StageKind::Graph { crate::graph::GRID } else { self.grid_size() };
        let pointer = self.hover.map(|hover| self.snapped(self.viewport().to_content(hover)));
        let offset = |centre: DVec2| pointer.map_or(DVec2::splat(step), |pointer| pointer - centre);
        let (edit, pasted) = match clipboard {
            Clipboard::Keys(keys) => return self.paste_keys(keys),
            Clipboard::Objects(copied) => {
                self.project.paste_objects(&target, &copied, offset(copied.centre()), &mut self.ids)?
            }
            Clipboard::Nodes { nodes, .. } => {
                let (Some(target), offset) = (self.project.asset(&target), offset(nodes.top_left())) else {
                    return Ok(());
                };
                nodes.paste(target, offset, &mut self.ids)
            }
        };
        if self.perform(edit) {
            self.select_and_reveal(pasted);
        }
        Ok(())
    }
}
