use crate::Pilot;

type Cells = Vec<[i64; 2]>;

impl Pilot {
    fn board(&self) -> Vec<bool> {
        self.get("/Game/board").as_array().unwrap().iter().map(|cell| *cell != 0).collect()
    }

    fn cells(&self) -> Cells {
        let cells = self.get("/Game/cells");
        cells.as_array().unwrap().iter().map(|cell| ["x", "y"].map(|axis| cell[axis].as_i64().unwrap())).collect()
    }

    /// Turns, moves and drops the piece where it leaves the board lowest and without holes.
    fn place_well(&mut self) {
        let (board, size, mut cells) = (self.board(), self.number("/Game/piece/size") as i64, self.cells());
        let mut choices = Vec::new();
        for turns in 0..4 {
            choices.extend((-2..10).filter_map(|x| Some((cost(&board, &cells, x)?, turns, x))));
            cells = cells.iter().map(|[x, y]| [size - 1 - y, *x]).collect();
        }
        let (_, turns, x) = choices.into_iter().min().unwrap();
        (0..turns).for_each(|_| self.tap("Up"));
        let way = x - self.number("/Game/x") as i64;
        (0..way.abs()).for_each(|_| self.tap(if way < 0 { "Left" } else { "Right" }));
        self.tap("Space");
        self.until(|game| game.all("Flash").is_empty());
    }
}

fn cost(board: &[bool], cells: &Cells, left: i64) -> Option<usize> {
    let fits = |top: i64| {
        let is_free = |[x, y]: [i64; 2]| (0..10).contains(&x) && y < 20 && !board[(y * 10 + x) as usize];
        cells.iter().all(|[x, y]| is_free([left + x, top + y]))
    };
    let (top, mut board) = ((0..).take_while(|top| fits(*top)).last()?, board.to_vec());
    cells.iter().for_each(|[x, y]| board[((top + y) * 10 + left + x) as usize] = true);
    let rows: Vec<_> = board.chunks(10).filter(|row| row.contains(&false)).collect();
    let heights = Vec::from_iter((0..10).map(|x| rows.iter().skip_while(|row| !row[x]).count()));
    let holes = heights.iter().sum::<usize>() - rows.concat().iter().filter(|cell| **cell).count();
    let bumps: usize = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    Some(3 * heights.iter().sum::<usize>() + 6 * holes + bumps)
}

#[test]
fn five_lines_make_a_level_and_a_full_well_ends_the_game() {
    let mut game = Pilot::playing("tetris", 0);
    while game.number("/Game/lines") < 5.0 {
        game.place_well();
    }
    game.expect("/Level/text", "2");
    game.expect("/Lines/text", game.get("/Game/lines").to_string());
    assert!(game.number("/Game/score") > 500.0);
    for (index, is_taken) in game.board().into_iter().enumerate().filter(|(_, is_taken)| *is_taken) {
        assert_eq!(game.get(&format!("/Cell {index}/enabled")), is_taken);
    }
    while !game.is_heard("Lose sound") {
        game.tap("Space");
    }
    game.step(40);
    game.expect("/Game over screen/enabled", true);
    let score = game.get("/Game/score");
    game.expect("/Records/best", score.clone());
    game.check_scenario("tetris", "Five lines, then game over");

    game.tap("Enter");
    game.step(5);
    game.expect("/Score/text", "0");
    game.expect("/Best/text", score.to_string());
    assert!(!game.board().contains(&true));
}

#[test]
fn a_held_arrow_repeats_up_to_the_wall_where_the_piece_still_turns() {
    let mut game = Pilot::playing("tetris", 0);
    let (start, flat) = (game.number("/Game/x"), game.cells());
    game.tap("Up");
    game.hold(&["Left"]);
    game.step(10);
    assert_eq!(game.number("/Game/x"), start - 1.0);
    game.step(30);
    game.hold(&[]);
    assert_eq!(game.cells().iter().map(|[x, _]| x + game.number("/Game/x") as i64).min(), Some(0));
    game.tap("Z");
    assert_eq!(game.cells(), flat);
}

#[test]
fn each_bag_has_all_seven_pieces_and_a_higher_level_falls_faster() {
    let rows_in_four_seconds = |game: &mut Pilot| {
        let before = game.number("/Game/y");
        game.step(245);
        game.number("/Game/y") - before
    };
    let (mut game, mut colors) = (Pilot::playing("tetris", 7), std::collections::BTreeSet::new());
    assert_eq!(rows_in_four_seconds(&mut game), 5.0);
    for _ in 0..7 {
        colors.insert(game.get("/Game/piece/color").to_string());
        game.place_well();
    }
    assert_eq!(colors.len(), 7);
    while game.number("/Game/level") < 2.0 {
        game.place_well();
    }
    assert_eq!(rows_in_four_seconds(&mut game), 6.0);
}
