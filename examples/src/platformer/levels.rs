//! The levels as maps, with a letter for each square of 16 units.

use crate::Builder;
use pinwheel_model::Id;

pub(crate) const TILE: i32 = 16;

pub(super) const MEADOW: &str = "
    ................................................................................
    ................................................................................
    ...............................................................................#
    ...............................................................................#
    #..............................................................................#
    #....................................................ooo....o.o.o..............#
    #................ooo......o............oo...........#####.m....................#
    #............*...===.....o.o........................#####............,.*...F.,.#
    #...........###.....................................#####...........############
    #.*.H.,ooo,.###.,....*.,.....,.b....,..^^..*..c..,..#####...........############
    #########################...#############################...........############
    #########################...#############################...........############";

pub(super) const CAVERN: &str = "
    ################......##########..........................##################
    #########.............##########..........................##################
    #.........................................................##################
    #........................................o.^.o.+...........................#
    #....................................o.#########...........................#
    #........................oo............#########...o.......................#
    #.................o..................o.#########..===......................#
    #................===...................#########........o.......o.o........#
    #............o.........+.^^..b....+....#########.......===.................#
    #.+.H...+...===.......##############.v.#########.............+.b.......F.+.#
    ##########............##############...#########............################
    ##########............##############...#########............################";

/// The letter, the asset, its offset from the middle of the square, its z, and the folder that it goes in.
const THINGS: [(u8, &str, i32, i32, &str); 11] = [
    (b'H', "Fox", 0, 10, ""),
    (b'F', "Flag", 8, 2, ""),
    (b'o', "Coin", 0, 3, "Coins"),
    (b'b', "Beetle", 3, 4, "Hazards"),
    (b'^', "Spikes", 4, 1, "Hazards"),
    (b'c', "Crate", 0, 4, "Props"),
    (b'm', "Ferry", -6, 2, "Props"),
    (b'v', "Lift", -6, 2, "Props"),
    (b'*', "Bush", 4, -1, "Scenery"),
    (b',', "Flowers", 5, -1, "Scenery"),
    (b'+', "Crystal", 4, -1, "Scenery"),
];

/// Left, top, right and bottom of the rectangles that a letter fills, in squares. Each has one level top.
pub(crate) fn blocks(map: &str, letter: u8) -> Vec<[i32; 4]> {
    let rows = Vec::from_iter(map.split_whitespace().map(str::as_bytes));
    let is_filled = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)) == Some(&letter);
    let mut blocks = Vec::<[i32; 4]>::new();
    for x in 0..rows[0].len() {
        for top in (0..rows.len()).filter(|&y| is_filled(x, y) && !is_filled(x, y.wrapping_sub(1))) {
            let bottom = (top..).find(|&y| !is_filled(x, y)).unwrap_or(top);
            let [left, top, bottom] = [x, top, bottom].map(|side| side as i32);
            match blocks.iter_mut().find(|block| block[1..] == [top, left, bottom]) {
                Some(block) => block[2] += 1,
                None => blocks.push([left, top, left + 1, bottom]),
            }
        }
    }
    blocks
}

impl Builder {
    /// A sprite with a collider of the same size.
    pub(crate) fn solid(
        &mut self,
        [sprite, collider]: [&str; 2],
        parent: Option<&Id>,
        [left, top, right, bottom]: [i32; 4],
    ) {
        let size = format!("width:{} height:{}", right - left, bottom - top);
        let solid = self.put(sprite, parent, [(left + right) / 2, (top + bottom) / 2, 0], &size);
        self.attach(collider, Some(&solid), &size);
    }

    /// An empty object that keeps the list of objects short.
    pub(crate) fn folder(&mut self, name: &str) -> Id {
        let folder = self.attach("Folder", None, "");
        self.rename(&folder, name);
        folder
    }

    pub(crate) fn lay_ground(&mut self, map: &str, ground: &str) {
        let (terrain, rows) = (self.folder("Terrain"), map.split_whitespace().count() as i32);
        for [left, top, right, bottom] in blocks(map, b'#') {
            // What touches the edge of the map goes on past the view.
            let block = [left, top - i32::from(top == 0), right, bottom + i32::from(bottom == rows)];
            self.solid([ground, "Solid"], Some(&terrain), block.map(|side| side * TILE));
        }
        for [left, top, right, _] in blocks(map, b'=').into_iter().map(|block| block.map(|side| side * TILE)) {
            let width = format!("width:{}", right - left);
            let plank = self.put("Plank", Some(&terrain), [(left + right) / 2, top + 2, 0], &width);
            self.attach("One-way", Some(&plank), &width);
        }
    }

    pub(super) fn place_things(&mut self, map: &str) {
        let mut folders = std::collections::BTreeMap::new();
        for (letter, asset, lower, z, folder) in THINGS {
            for (row, line) in (0..).zip(map.split_whitespace()) {
                for (column, _) in (0..).zip(line.bytes()).filter(|(_, own)| *own == letter) {
                    let parent = (!folder.is_empty())
                        .then(|| folders.entry(folder).or_insert_with(|| self.folder(folder)).clone());
                    self.put(asset, parent.as_ref(), [column * TILE + TILE / 2, row * TILE + TILE / 2 + lower, z], "");
                }
            }
        }
    }
}
