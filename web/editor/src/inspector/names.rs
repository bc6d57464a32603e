//! Names that other things go by. A half-typed one would reorder its rows, so it waits until the typing ends.

use super::{Field, Step};
use crate::Editor;
use crate::command::require;
use pinwheel_model::types::state_machine;
use pinwheel_model::{Code, Edge, Edit, Error, Id, Result, variable};

impl Editor {
    /// Enter, or leaving a text field. The press that took the focus may have begun a drag, which is not ended.
    pub fn finish_typing(&mut self) {
        if let Some(edit) = self.typed_name.take() {
            self.commit();
            self.preview(edit);
            self.commit();
        } else if !self.is_dragging() {
            self.commit();
        }
    }

    pub fn cancel_typing(&mut self) {
        self.typed_name = None;
        self.cancel();
    }

    pub(super) fn rename_field(&self, target: Option<&Id>, named: &Field, name: &str) -> Result<Edit> {
        let gone = || Error::new(Code::EditRefused, "What had this name is gone.");
        let (old, name) = (self.field_value(target, &named.name()).ok_or_else(gone)?, name.trim());
        match (named, target) {
            _ if old.text() == name => Ok(Edit::batch([])),
            (Field::Declared(path), Some(id)) => {
                variable::check_name(name)?;
                let path = self.names_along(id, path).ok_or_else(gone)?;
                Ok(Edit::RenameVariable { id: id.clone(), path, name: name.into() })
            }
            (Field::Transition { edge, .. }, _) => self.rename_transition(edge, name),
            (Field::Part(whole, Step::Field(old)), _) => {
                variable::check_name(name)?;
                let mut fields =
                    self.field_value(target, whole).and_then(|it| it.fields().cloned()).ok_or_else(gone)?;
                let value = fields.remove(old).ok_or_else(gone)?;
                require(fields.insert(name.into(), value).is_none(), &format!("Another field is named {name}."))?;
                self.write(target, whole, fields.into()).ok_or_else(gone)
            }
            _ => self.project.rename_action(old.text(), name),
        }
    }

    fn rename_transition(&self, edge: &Edge, name: &str) -> Result<Edit> {
        let renamed = state_machine::transition(&edge.from.node, name, &edge.to.node);
        let machine = self.home_of(&edge.from.node).and_then(|id| self.project.asset(&id));
        let is_taken = machine.is_some_and(|it| it.graph.edges_from(&edge.from.node).any(|other| *other == renamed));
        require(!is_taken, &format!("Another transition between these states is named {name}."))?;
        Ok(Edit::batch([Edit::Disconnect(edge.clone()), Edit::Connect(renamed)]))
    }
}
