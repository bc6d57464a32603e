//! Who acts when, and how groups pass control.

use crate::agenda::Agenda;
use crate::compile::{Count, Flow, Node, Picture};
use crate::matching::Binding;
use crate::prefetch::{LARGE_BOARD, VISITS_AHEAD};
use crate::squares::SquareLists;
use crate::text::{Printed, Read};
use crate::{Actor, Board, Frame, Outcome, Rulebook, Settings};
use pinwheel_model::rules::{Attempt, Failure, MAX_ROUNDS, Setting, Square};
use pinwheel_model::{Code, Error, Id, Result};
use rand_core::Rng;
use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

/// On one grid.
pub const MAX_ACTORS: usize = 100_000;
/// In one turn. Looking at a square, an actor or a condition counts 1, and an action 20.
pub const MAX_WORK: u64 = 20_000_000;
/// By all the actors of one grid, counting a square once for each.
pub(crate) const MAX_COVERED_SQUARES: usize = 4_000_000;

pub(crate) struct Turn<'a> {
    pub book: &'a Rulebook,
    pub board: Board,
    /// The actors that cover each square.
    pub covers: SquareLists,
    pub agenda: Agenda,
    pub binding: Binding,
    pub frames: Vec<Frame>,
    pub printed: Printed,
    pub actor_count: usize,
    pub work: u64,
    /// The try in progress, if its actor is watched.
    pub attempt: Option<Attempt>,
    size: Square,
    wraps: [bool; 2],
    firings: u64,
    tasks: Vec<Task<'a>>,
    /// By actor and loop, the task that goes on with it.
    remainders: BTreeMap<(u32, usize), u32>,
    /// By task and node: it fired in an All group.
    done: Vec<bool>,
    watched: Option<u32>,
    attempts: BTreeMap<Id, Attempt>,
    /// What explaining those has taken, which is no part of the turn.
    explaining_work: u64,
}

#[derive(Clone, Copy)]
struct Task<'a> {
    actor: u32,
    job: Job<'a>,
}

#[derive(Clone, Copy)]
enum Job<'a> {
    /// With where its nodes begin in `done`.
    Tree(usize),
    /// With the rounds that are left.
    Loop(&'a Node, u32),
    Finished,
}

#[derive(Clone, Copy)]
struct Visit {
    actor: u32,
    /// `None` inside a loop, where All groups skip nothing.
    first_done: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Answer {
    fired: bool,
    stops: bool,
}

impl Rulebook {
    /// Watching an actor changes nothing but the attempts of the outcome.
    pub fn play(&self, board: Board, watched: Option<&Id>) -> Result<Outcome> {
        let mut turn = Turn::new(self, board);
        turn.check_room(None)?;
        turn.watched =
            watched.and_then(|id| turn.board.actors.iter().position(|actor| actor.id == *id)).map(|at| at as u32);
        turn.plan();
        let trees = turn.tasks.len() as u32;
        (0..trees).for_each(|task| turn.agenda.wake(task));
        turn.attend_awake(0..trees)?;
        while turn.agenda.awake(0..u32::MAX).next().is_some() {
            turn.attend_awake(0..trees)?;
            turn.attend_awake(trees..turn.tasks.len() as u32)?;
        }
        Ok(Outcome { has_fired: turn.firings > 0, board: turn.board, frames: turn.frames, attempts: turn.attempts })
    }
}

impl<'a> Turn<'a> {
    pub fn new(book: &'a Rulebook, board: Board) -> Self {
        let ((size, wraps), actor_count) = (edges(&board.settings), board.actors.len());
        let mut covers = SquareLists::new(actor_count, size.x);
        for (index, actor) in (0..).zip(&board.actors) {
            if covers.len() <= MAX_COVERED_SQUARES {
                book.squares_of(actor).for_each(|square| covers.add(square, index));
            }
        }
        Self {
            book,
            board,
            covers,
            agenda: Agenda::new(actor_count, size.x),
            binding: Binding::default(),
            frames: Vec::new(),
            printed: Printed::default(),
            actor_count,
            work: 0,
            attempt: None,
            size,
            wraps,
            firings: 0,
            tasks: Vec::new(),
            remainders: BTreeMap::new(),
            done: Vec::new(),
            watched: None,
            attempts: BTreeMap::new(),
            explaining_work: 0,
        }
    }

    pub fn actor(&self, index: u32) -> &Actor {
        &self.board.actors[index as usize]
    }

    pub fn follow_settings(&mut self) {
        let new = edges(&self.board.settings);
        if new != (self.size, self.wraps) {
            (self.size, self.wraps) = new;
            self.agenda.everything_changed();
        }
    }

    /// Wrapped; `None` off the grid.
    #[inline(always)]
    pub fn on_grid(&self, square: Square) -> Option<Square> {
        let along = |at: i32, count: i32, wraps: bool| match (1..=count).contains(&at) {
            true => Some(at),
            false => wraps.then(|| (at - 1).rem_euclid(count) + 1),
        };
        Some(Square::new(along(square.x, self.size.x, self.wraps[0])?, along(square.y, self.size.y, self.wraps[1])?))
    }

    /// The top layer first, and within a layer by id.
    fn plan(&mut self) {
        let (actors, book) = (&self.board.actors, self.book);
        let key = |(index, actor): (u32, &Actor)| {
            let (mut start, length) = ([0; 16], actor.id.len().min(16));
            start[..length].copy_from_slice(&actor.id.as_bytes()[..length]);
            ((Reverse(actor.layer.to_bits()), u128::from_be_bytes(start)), index)
        };
        let ruled = (0..).zip(actors).filter(|(_, actor)| !book.character(actor).tree.is_empty());
        let mut order = Vec::from_iter(ruled.map(key));
        order
            .sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| actors[a.1 as usize].id.cmp(&actors[b.1 as usize].id)));
        let mut node_count = 0;
        for (_, actor) in order {
            self.tasks.push(Task { actor, job: Job::Tree(node_count) });
            node_count += book.character(&actors[actor as usize]).node_count;
        }
        self.done = vec![false; node_count];
    }

    fn attend_awake(&mut self, mut tasks: Range<u32>) -> Result<()> {
        let mut unfetched = if self.actor_count < LARGE_BOARD { tasks.end } else { tasks.start };
        while let Some(task) = self.agenda.take_awake(tasks.clone()) {
            if task >= unfetched {
                let ahead =
                    Vec::from_iter([task].into_iter().chain(self.agenda.awake(task..tasks.end)).take(VISITS_AHEAD));
                self.prefetch(&Vec::from_iter(ahead.iter().map(|&task| self.tasks[task as usize].actor)));
                unfetched = ahead[ahead.len() - 1] + 1;
            }
            self.attend(task)?;
            tasks.start = task + 1;
        }
        Ok(())
    }

    fn attend(&mut self, task: u32) -> Result<()> {
        let (Task { actor, job }, firings) = (self.tasks[task as usize], self.firings);
        if !self.actor(actor).is_here() {
            return Ok(());
        }
        self.agenda.begin_visit(self.actor(actor).square);
        let job = match job {
            Job::Finished => return Ok(()),
            Job::Tree(first_done) => {
                let tree = &self.book.character(self.actor(actor)).tree;
                let stops = self.first(Visit { actor, first_done: Some(first_done) }, tree.iter())?.stops;
                if stops { Job::Finished } else { job }
            }
            Job::Loop(node, rounds) => match rounds - self.rounds(actor, node, rounds)? {
                0 => {
                    self.drop_remainder(actor, node);
                    Job::Finished
                }
                left => Job::Loop(node, left),
            },
        };
        self.tasks[task as usize].job = job;
        match job {
            Job::Finished => {}
            _ if self.firings > firings => self.agenda.wake(task),
            _ => self.agenda.sleep(task),
        }
        Ok(())
    }

    fn first(&mut self, visit: Visit, nodes: impl Iterator<Item = &'a Node>) -> Result<Answer> {
        let mut fired = false;
        for node in nodes {
            let answer = self.try_node(visit, node)?;
            fired |= answer.fired;
            if answer.stops {
                return Ok(Answer { fired, stops: true });
            }
        }
        Ok(Answer { fired, stops: false })
    }

    fn all(&mut self, visit: Visit, nodes: &'a [Node]) -> Result<Answer> {
        let mut fired = false;
        for node in nodes {
            let mark = visit.first_done.filter(|_| !matches!(node.flow, Flow::All)).map(|first| first + node.number);
            if mark.is_some_and(|mark| self.done[mark]) || self.try_node(visit, node)?.fired {
                mark.into_iter().for_each(|mark| self.done[mark] = true);
                fired = true;
            }
        }
        Ok(Answer { fired, stops: false })
    }

    /// Answers how many of the rounds fired.
    fn rounds(&mut self, actor: u32, node: &'a Node, rounds: u32) -> Result<u32> {
        'rounds: for round in 0..rounds {
            for child in &node.children {
                if self.try_node(Visit { actor, first_done: None }, child)?.fired {
                    continue 'rounds;
                }
            }
            return Ok(round);
        }
        Ok(rounds)
    }

    fn enter_loop(&mut self, actor: u32, node: &'a Node, count: Count) -> Result<Answer> {
        let rounds = match count {
            Count::Fixed(rounds) => rounds,
            Count::Variable(index) => {
                let value = &self.book.variables_of(&self.board, self.actor(actor))[index];
                Read::of(value).whole(0.0, MAX_ROUNDS.into()).unwrap_or_default() as u32
            }
        };
        let played = self.rounds(actor, node, rounds)?;
        if (1..rounds).contains(&played) {
            let remainder = Task { actor, job: Job::Loop(node, rounds - played) };
            let task = *self.remainders.entry((actor, node.number)).or_insert_with(|| {
                self.tasks.push(remainder);
                self.tasks.len() as u32 - 1
            });
            self.tasks[task as usize] = remainder;
            self.agenda.wake(task);
        } else {
            self.drop_remainder(actor, node);
        }
        Ok(Answer { fired: played > 0, stops: played > 0 })
    }

    /// A loop that is entered again forgets what was left of it.
    fn drop_remainder(&mut self, actor: u32, node: &Node) {
        if let Some(task) = self.remainders.remove(&(actor, node.number)) {
            self.tasks[task as usize].job = Job::Finished;
        }
    }

    fn shuffled(&mut self, nodes: &'a [Node]) -> Vec<&'a Node> {
        let mut order = Vec::from_iter(nodes);
        for last in (1..order.len()).rev() {
            order.swap(last, (self.board.random.next_u64() % (last as u64 + 1)) as usize);
        }
        order
    }

    /// Looks at more than the match does. That must leave no trace: one more visit would shuffle a Random group again.
    fn explain(&mut self, actor: u32, picture: Option<&Picture>) -> Option<Attempt> {
        let (work, seen) = (std::mem::replace(&mut self.work, self.explaining_work), self.agenda.seen_so_far());
        self.attempt = Some(Attempt::default());
        if let Some(picture) = picture.filter(|_| self.work <= MAX_WORK) {
            self.matches(actor, picture);
        }
        self.agenda.forget_since(seen);
        self.explaining_work = std::mem::replace(&mut self.work, work);
        self.attempt.take()
    }

    fn try_node(&mut self, visit: Visit, node: &'a Node) -> Result<Answer> {
        let actor = visit.actor;
        let attempt = (self.watched == Some(actor)).then(|| self.explain(actor, node.picture.as_ref())).flatten();
        self.work += 1;
        let is_open = match (&node.flow, &node.picture) {
            (Flow::Click, _) => self.board.clicked.contains(&self.actor(actor).id),
            (Flow::Key(key), _) => self.board.keys.contains(key),
            (_, picture) => picture.as_ref().is_none_or(|picture| self.matches(actor, picture)),
        };
        if self.work > MAX_WORK {
            return Err(self.runaway(actor));
        }
        let answer = match &node.flow {
            _ if !is_open => Answer::default(),
            Flow::Rule(steps) => {
                self.firings += 1;
                self.act(actor, node.picture.as_ref().map_or(&[], |picture| &picture.roles), steps)?;
                Answer { fired: true, stops: true }
            }
            Flow::First | Flow::Click | Flow::Key(_) => self.first(visit, node.children.iter())?,
            Flow::Random => {
                let order = self.shuffled(&node.children);
                self.first(visit, order.into_iter())?
            }
            Flow::All => self.all(visit, &node.children)?,
            Flow::Loop(count) => self.enter_loop(actor, node, *count)?,
        };
        if let Some(attempt) = attempt {
            let known = self.attempts.entry(node.id.clone()).or_default();
            let failure = attempt.failure.clone().or((!is_open).then_some(Failure::Event));
            *known = Attempt { fired: known.fired + u32::from(answer.fired), failure, ..attempt };
        }
        Ok(answer)
    }

    /// `creator` is the actor whose rule is acting.
    pub fn check_room(&self, creator: Option<u32>) -> Result<()> {
        let limit = match () {
            () if self.covers.len() > MAX_COVERED_SQUARES => {
                format!("The actors of a grid cover at most {MAX_COVERED_SQUARES} squares")
            }
            () if self.actor_count > MAX_ACTORS => format!("A grid holds at most {MAX_ACTORS} actors"),
            () => return Ok(()),
        };
        Err(match creator.map(|actor| self.book.character(self.actor(actor))) {
            Some(character) => Error::new(Code::Limit, format!("{limit}, and {} goes on making more.", character.name))
                .at(format!("/assets/{}", character.id)),
            None => Error::new(Code::Limit, format!("{limit}.")),
        })
    }

    fn runaway(&self, actor: u32) -> Error {
        let character = self.book.character(self.actor(actor));
        let message = format!("The rules of {} did not settle within {MAX_WORK} steps of one turn.", character.name);
        Error::new(Code::RulesRunaway, message)
            .at(format!("/assets/{}", character.id))
            .hint("Look for loops inside loops, and for actors that pile up on one square.")
    }
}

/// The size of the grid, and which axes wrap.
fn edges(settings: &Settings) -> (Square, [bool; 2]) {
    let value = |setting| Settings::in_effect(setting, &settings[setting]).unwrap_or_default();
    let size = [Setting::Columns, Setting::Rows].map(|setting| value(setting).number() as i32);
    (size.into(), [Setting::WrapX, Setting::WrapY].map(|setting| value(setting).is_on()))
}
