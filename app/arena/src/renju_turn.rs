//! An engine's choices under renju's tournament openings. Chances here are Black's.
//!
//! Whoever places stones before a swap aims at an even game, and whoever may swap takes the colour
//! that leads. An offer is worth as much as its worst move, since White picks that one.

use ai_api::{Board, Budget, Cell, Side, Symmetry};
use inarow_game::{Choice, Game, OpeningRule, RenjuOpening, Step, Task};
use inarow_host::PluginError;
use rand::seq::{IteratorRandom, SliceRandom};

use super::balance::{Judge, share};

type Result<T> = std::result::Result<T, PluginError>;

const EVEN: f32 = 0.5;
/// An offer takes Black's best fifth move away, so a position before one is even if it looks this good.
const EVEN_BEFORE_AN_OFFER: f32 = 0.62;
/// A short search flatters some moves, and the larger an offer is, the surer White is to find one of
/// those in it. So an offer is worth this much less each time that its size doubles.
const DOUBT_A_DOUBLING: f32 = 0.07;
/// Moves are looked for this near to a stone.
const REACH: u8 = 2;
/// How many of the 26 openings are followed up to their offer.
const OPENINGS_FOLLOWED: usize = 6;
/// Openings whose chances differ by less than this are taken to be as even, which varies the games.
const TOLERANCE: f32 = 0.04;
/// The size of the offer that is reckoned with before it has been declared.
const LIKELY_OFFERS: usize = 4;

impl Judge<'_> {
    /// The steps for the player on turn, or `None` if all that is due is their best move.
    pub(super) fn take_renju_turn(
        &mut self,
        game: &Game,
        budget: Budget,
    ) -> Result<Option<Vec<Step>>> {
        let board = game.board();
        let turn = game.turn();
        let steps = match turn.task {
            Task::Move if game.has_colours() => return Ok(None),
            Task::Place(_) if board.moves().is_empty() => {
                self.even_opening(game, budget)?.map(Step::Move).into()
            }
            Task::Move | Task::Place(_) => vec![Step::Move(self.even_move(game, budget)?)],
            Task::Choose(choices) => vec![Step::Choose(self.choose(game, &choices, budget)?)],
            Task::Offer(count) => {
                let fifths = self.fifth_moves(board, &game.offers(), count, budget)?;
                fifths.into_iter().map(|(cell, _)| Step::Choose(Choice::Offer(cell))).collect()
            }
            Task::Pick => {
                let rated = self.rate(board, game.offers(), budget)?;
                rated.last().map(|&(worst, _)| Step::Move(worst)).into_iter().collect()
            }
        };
        Ok(Some(steps))
    }

    fn choose(&mut self, game: &Game, choices: &[Choice], budget: Budget) -> Result<Choice> {
        let board = game.board();
        if let Some(&Choice::Declare(most)) = choices.last() {
            let worths = self.worth_of_offers(board, most.into(), budget)?;
            let misses = (1..).zip(worths).map(|(count, worth)| (count, (worth - EVEN).abs()));
            let count = misses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(count, _)| count);
            return Ok(Choice::Declare(count));
        }
        if choices.contains(&Choice::OfferTen) {
            // Otherwise Black places one fifth move, and White has the last swap.
            let is_playable = self.worth_of_offer(board, 10, budget)? > EVEN;
            return Ok(if is_playable { Choice::OfferTen } else { Choice::Take(Side::Second) });
        }
        let chances = match game.opening_rule() {
            Some(OpeningRule::Taraguchi10) => self.blacks_chances(board, budget)?,
            _ => self.worth_of_offer(board, game.offers_due().unwrap_or(LIKELY_OFFERS), budget)?,
        };
        Ok(Choice::Take(if chances > EVEN { Side::First } else { Side::Second }))
    }

    /// One of the most even of the 26 openings, turned any way.
    fn even_opening(&mut self, game: &Game, budget: Budget) -> Result<[Cell; 3]> {
        let rules = game.rules();
        let board_of = |opening: RenjuOpening| {
            opening.moves().into_iter().fold(Board::new(rules), |board, cell| board.after(cell))
        };
        // A short search takes the lost ones for even.
        let playable = RenjuOpening::all().filter(|opening| !opening.is_lost_for_black());
        let mut openings = Vec::from_iter(playable.map(|opening| (opening, 0.0)));
        openings.shuffle(&mut self.rng);

        let glance = share(budget, 4 * openings.len() as u32);
        for (opening, miss) in &mut openings {
            *miss =
                (self.blacks_chances(&board_of(*opening), glance)? - EVEN_BEFORE_AN_OFFER).abs();
        }
        openings.sort_by(|a, b| a.1.total_cmp(&b.1));
        openings.truncate(OPENINGS_FOLLOWED);

        let offers = game.offers_due().unwrap_or(LIKELY_OFFERS);
        let look = share(budget, 2 * OPENINGS_FOLLOWED as u32);
        for (opening, miss) in &mut openings {
            *miss = (self.worth_of_offer(&board_of(*opening), offers, look)? - EVEN).abs();
        }
        openings.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (best, least_miss) = openings[0];
        let as_even = openings.iter().filter(|(_, miss)| *miss <= least_miss + TOLERANCE);
        let opening = as_even.choose(&mut self.rng).map_or(best, |&(opening, _)| opening);
        let symmetry = Symmetry::of_board(rules).choose(&mut self.rng).unwrap_or_default();
        Ok(opening.moves().map(|cell| symmetry.apply(rules, cell)))
    }

    /// The stone that leaves the least to gain by the swap that follows it.
    fn even_move(&mut self, game: &Game, budget: Budget) -> Result<Cell> {
        let board = game.board();
        let is_bounded = game.turn().area.is_some();
        let allowed = game.allowed_cells().filter(|&cell| is_bounded || is_near(board, cell));
        let mut boards = Vec::from_iter(allowed.map(|cell| board.after(cell)));
        boards.shuffle(&mut self.rng);
        let aim = if is_bounded { EVEN } else { EVEN_BEFORE_AN_OFFER };
        let chosen = self.nearest(boards, aim, budget)?;
        Ok(chosen.and_then(|after| after.last_move()).unwrap_or(Cell::PASS))
    }

    fn worth_of_offer(&mut self, board: &Board, count: usize, budget: Budget) -> Result<f32> {
        Ok(self.worth_of_offers(board, count, budget)?.pop().unwrap_or(EVEN))
    }

    /// What an offer of one move is worth, of two, and so on up to `most`. A fourth move that is
    /// still to come is taken to be the engine's own.
    fn worth_of_offers(
        &mut self,
        board: &Board,
        most: usize,
        mut budget: Budget,
    ) -> Result<Vec<f32>> {
        let mut board = board.clone();
        if board.to_move() == Side::Second {
            budget = share(budget, 2);
            let fourth = self.engine.choose(&board, 0, budget, self.cancelled)?;
            board.play(fourth);
        }
        let fifths = self.fifth_moves(&board, &[], most, budget)?;
        let doubt = |count: u8| DOUBT_A_DOUBLING * f32::from(count).log2();
        Ok((1..).zip(fifths).map(|(count, (_, chances))| chances - doubt(count)).collect())
    }

    /// The `count` best fifth moves that can be offered together and beside `offered`, the best first.
    fn fifth_moves(
        &mut self,
        board: &Board,
        offered: &[Cell],
        count: usize,
        budget: Budget,
    ) -> Result<Vec<(Cell, f32)>> {
        let mut distinct = offered.to_vec();
        let mut cells = Vec::from_iter(board.legal_moves());
        // An engine that does not analyse rates all alike, and so offers the nearest.
        cells.sort_by_key(|&cell| {
            board.moves().iter().map(|it| u32::from(it.distance(cell))).sum::<u32>()
        });
        for cell in cells {
            let is_wanted = is_near(board, cell) || distinct.len() < offered.len() + count;
            let is_alike = |&other: &Cell| {
                inarow_game::are_symmetrical(board.rules(), board.moves(), cell, other)
            };
            if is_wanted && !distinct.iter().any(is_alike) {
                distinct.push(cell);
            }
        }
        let glanced = self.rate(board, distinct.split_off(offered.len()), share(budget, 2))?;
        let likely = glanced.into_iter().take(count + LIKELY_OFFERS).map(|(cell, _)| cell);
        let mut best = self.rate(board, likely.collect(), share(budget, 2))?;
        best.truncate(count);
        Ok(best)
    }

    /// The chances after each of Black's `moves`, the best first.
    fn rate(
        &mut self,
        board: &Board,
        moves: Vec<Cell>,
        budget: Budget,
    ) -> Result<Vec<(Cell, f32)>> {
        let each = share(budget, moves.len().max(1) as u32);
        let mut rated = Vec::new();
        for cell in moves {
            rated.push((cell, self.blacks_chances(&board.after(cell), each)?));
        }
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(rated)
    }

    fn blacks_chances(&mut self, board: &Board, budget: Budget) -> Result<f32> {
        let chances = self.chances(board, budget)?.unwrap_or(EVEN);
        Ok(if board.to_move() == Side::First { chances } else { 1.0 - chances })
    }
}

fn is_near(board: &Board, cell: Cell) -> bool {
    board.stones().any(|(stone, _)| stone.distance(cell) <= REACH)
}
