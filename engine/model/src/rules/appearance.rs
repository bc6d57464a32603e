use super::{Orientation, Square};
use crate::{Code, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, sync::Arc};

const FILLED: char = '#';

/// One way that a character can look, and the squares that it then takes up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Appearance {
    /// Any text that no other appearance of the character has.
    pub id: Arc<str>,
    #[serde(default)]
    pub name: Arc<str>,
    /// A texture or a frame. Without one, it is a plain box.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub picture: Arc<str>,
    /// Rows from the top, with `#` for a square that it fills and `.` for one that it leaves. Empty for one square.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub footprint: Vec<String>,
    /// The column and the row, from 0 at the top left, that stand on the actor's square.
    #[serde(default, skip_serializing_if = "is_corner")]
    pub anchor: [u8; 2],
}

fn is_corner(anchor: &[u8; 2]) -> bool {
    *anchor == [0, 0]
}

impl Appearance {
    pub const MAX_SIDE: usize = 64;

    pub fn new(id: &str, name: &str, picture: &str) -> Self {
        Self { id: id.into(), name: name.into(), picture: picture.into(), ..Self::default() }
    }

    /// In columns and rows.
    pub fn size(&self) -> [usize; 2] {
        [self.footprint.first().map_or(1, String::len), self.footprint.len().max(1)]
    }

    pub fn fills(&self, column: usize, row: usize) -> bool {
        self.footprint.get(row).is_none_or(|row| row.chars().nth(column) == Some(FILLED))
    }

    pub fn reshape(&mut self, [columns, rows]: [usize; 2], fills: impl Fn(usize, usize) -> bool) {
        let row = |row| (0..columns).map(|column| if fills(column, row) { FILLED } else { '.' }).collect();
        self.footprint =
            if [columns, rows] == [1, 1] && fills(0, 0) { Vec::new() } else { (0..rows).map(row).collect() };
    }

    /// What it covers, from the actor's square.
    pub fn squares(&self, orientation: Orientation) -> impl Iterator<Item = Square> {
        let ([columns, rows], [left, top]) = (self.size(), self.anchor.map(i32::from));
        let all = (0..columns).flat_map(move |column| (0..rows).map(move |row| (column, row)));
        all.filter(|&(column, row)| self.fills(column, row))
            .map(move |(column, row)| orientation.apply(Square::new(column as i32 - left, top - row as i32)))
    }

    pub(crate) fn check_all(appearances: &[Self]) -> Result<()> {
        let mut ids = BTreeSet::new();
        for appearance in appearances {
            let ([columns, rows], id) = (appearance.size(), &appearance.id);
            let is_row = |row: &String| row.len() == columns && row.chars().all(|mark| [FILLED, '.'].contains(&mark));
            if id.is_empty() || !ids.insert(id) {
                return Err(Error::new(Code::IdTaken, format!("An appearance needs an id of its own, not {id:?}.")));
            }
            if columns == 0 || columns.max(rows) > Self::MAX_SIDE || !appearance.footprint.iter().all(is_row) {
                return Err(Error::new(Code::ComponentValue, format!("The footprint of {id:?} cannot be used."))
                    .hint(format!("Give up to {0} equally long rows of up to {0} # and . marks.", Self::MAX_SIDE)));
            }
        }
        Ok(())
    }
}
