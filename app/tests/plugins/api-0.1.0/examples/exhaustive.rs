//! Implements every trait of 0.1.0, and names every variant and field of its exhaustive types, so
//! it stops compiling if one of them grows.

use std::time::Duration;

use ai_api::*;

#[derive(Default)]
struct Exhaustive;

impl Plugin for Exhaustive {
    const ID: &str = "exhaustive";
    const NAME: &str = "Exhaustive";
    const VERSION: &str = "1.0";
    const DESCRIPTION: &str = "Takes the first free cell";
    const LEVELS: &[Level] = &[Level::new("normal", "Normal", "")];

    fn choose_move(&mut self, request: &Request, _: &dyn Host) -> Result<Cell> {
        // As 0.1.0 promised, the moves alone make the position.
        let board = Board::from_moves(request.board.rules(), request.board.moves().to_vec())?;
        assert_eq!((&board, board.to_move()), (request.board, Side::at_ply(board.moves().len())));
        let Cell { column, row } = board.legal_moves().next().ok_or("no legal move")?;
        Ok(Cell { column, row })
    }
}

impl Analysis for Exhaustive {
    fn analyze(
        &mut self,
        request: &Request,
        host: &dyn Host,
        report: &mut dyn FnMut(&Evaluation),
    ) -> Result<()> {
        let (cell, value) = (self.choose_move(request, host)?, Value::default());
        let score = match value {
            Value::Win(_) | Value::Loss(_) | Value::Draw | Value::Estimate(_) => Some(0),
            Value::Unknown => None,
        };
        let moves = vec![MoveValue { cell, value, score }];
        report(&Evaluation { value, moves, line: vec![cell], depth: 0, nodes: 0 });
        Ok(())
    }
}

impl Solving for Exhaustive {
    fn solve(&mut self, request: &Request, _: SolveOptions, _: &dyn Host) -> Result<Solution> {
        let most = request.board.rules().cell_count() as i32;
        Ok(Solution { at_least: -most, at_most: most, nodes: 0, time: Duration::ZERO })
    }
}

impl Learning for Exhaustive {
    fn learn(&mut self, game: &FinishedGame, _: &dyn Host) -> Result<Vec<String>> {
        let BySide { first, second } = BySide { first: "First won", second: "Second won" };
        let result = match game.board.outcome() {
            Some(Outcome::Win(Side::First)) => first,
            Some(Outcome::Win(Side::Second)) => second,
            Some(Outcome::Draw) | None => "Nobody won",
        };
        Ok(vec![format!("{result} {}.", notation::format(game.board.rules(), game.board.moves()))])
    }
}

impl Lessons for Exhaustive {
    fn list(&mut self, _: Rules, _: &str, _: &dyn Host) -> Result<Syllabus> {
        let lesson = |direction| {
            let text = match direction {
                Direction::Horizontal | Direction::Vertical => "A line may be straight.",
                Direction::Rising | Direction::Falling => "A line may slant.",
            };
            let diagram = Diagram { width: 1, height: 1, marks: Vec::new() };
            Lesson { id: Vec::new(), text: text.into(), diagram, game: 0, uses: 0 }
        };
        Ok(Syllabus { summary: Vec::new(), lessons: Direction::ALL.map(lesson).into() })
    }

    fn forget(&mut self, _: Rules, _: &[u8], _: &dyn Host) -> Result<()> {
        Ok(())
    }
}

export_plugin!(Exhaustive, learning, lessons, analysis, solving);
