//! A positional game on a finite board: the rules, the player to move and the stones placed.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::board::quoted;
use super::setup::Setting;
use super::source::{Listed, Schedule};
use super::{Board, Cell, Hypergraph, Named, Pair, Player, Rules, Setup, Source};
use crate::error::{Error, Result};
use crate::limits::Limits;

#[derive(Clone)]
pub(crate) struct Position {
    board: Arc<dyn Board>,
    rules: Rules,
    first: Player,
    /// In increasing order, as are Breaker's.
    maker: Vec<Cell>,
    breaker: Vec<Cell>,
    /// In a `.pg` game this, not `rules` and `first`, says who moves and who wins.
    schedule: Option<Arc<Schedule>>,
    listed: Arc<OnceLock<Arc<Hypergraph>>>,
}

impl Position {
    /// The empty board, with its default rules and Maker to move.
    pub(crate) fn empty(board: Arc<dyn Board>) -> Self {
        Self {
            rules: board.default_rules(),
            board,
            first: Player::Maker,
            maker: Vec::new(),
            breaker: Vec::new(),
            schedule: None,
            listed: Arc::default(),
        }
    }

    /// A `.pg` game before its initial stones are placed.
    pub(crate) fn scheduled(board: Arc<Listed>, schedule: Arc<Schedule>) -> Self {
        Self { schedule: Some(schedule), ..Self::empty(board) }
    }

    /// The same board under another setup, which replaces the present one.
    pub(crate) fn with_setup(&self, setup: &Setup) -> Result<Self> {
        match self.schedule {
            Some(_) => setup.allow_only(&[Setting::Stones], "a .pg game, which lists its plies")?,
            None => {
                let allowed = [Setting::Rules, Setting::First, Setting::Stones];
                setup.allow_only(&allowed, "a positional game")?;
            }
        }
        let cells = |names: &[String]| -> Result<Vec<Cell>> {
            let cells: Vec<_> = names.iter().map(|name| self.cell(name)).try_collect()?;
            Ok(cells.into_iter().sorted().dedup().collect())
        };
        let (maker, breaker) = (cells(&setup.maker)?, cells(&setup.breaker)?);
        if let Some(&cell) = maker.iter().find(|cell| breaker.binary_search(cell).is_ok()) {
            let name = self.board.cell_name(cell);
            return Err(Error::input(format!("both players own the cell {}", quoted(&name))));
        }
        let rules = setup.rules.unwrap_or(self.board.default_rules());
        let first = setup.first.unwrap_or(Player::Maker);
        Ok(Self { rules, first, maker, breaker, ..self.clone() })
    }

    pub(crate) fn board(&self) -> &dyn Board {
        &*self.board
    }

    /// The board, if it is of the given type.
    pub(crate) fn board_as<B: Board>(&self) -> Option<&B> {
        (self.board() as &dyn Any).downcast_ref()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The player to move.
    pub(crate) fn first(&self) -> Player {
        self.first
    }

    pub(crate) fn schedule(&self) -> Option<&Schedule> {
        self.schedule.as_deref()
    }

    pub(crate) fn stones(&self, player: Player) -> &[Cell] {
        match player {
            Player::Maker => &self.maker,
            Player::Breaker => &self.breaker,
        }
    }

    pub(crate) fn has_stones(&self) -> bool {
        !(self.maker.is_empty() && self.breaker.is_empty())
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.maker.binary_search(&cell).is_err() && self.breaker.binary_search(&cell).is_err()
    }

    /// The cell of this name, or an error that says the board has none.
    pub(crate) fn cell(&self, name: &str) -> Result<Cell> {
        let cell = self.board.parse_cell(name);
        cell.ok_or_else(|| Error::input(format!("{} is not a cell of the board", quoted(name))))
    }

    pub(crate) fn pair_names(&self, pair: Pair) -> [String; 2] {
        pair.cells().map(|cell| self.board.cell_name(cell))
    }

    /// All winning sets, whatever stones are placed. They are listed once and then remembered.
    pub(crate) fn winning_sets(&self, limits: &Limits) -> Result<Arc<Hypergraph>> {
        if let Some(sets) = self.listed.get() {
            return Ok(sets.clone());
        }
        let sets = self.board.list(limits)?;
        Ok(self.listed.get_or_init(|| sets).clone())
    }

    /// How many numbers the remembered winning sets hold.
    pub(crate) fn listed_size(&self) -> usize {
        self.listed.get().map_or(0, |sets| sets.cell_count() + sets.len() + sets.incidences())
    }

    /// What Maker still has to take: the free cells of each winning set that holds no stone of
    /// Breaker's, in the order of the winning sets. Two of these may be equal.
    pub(crate) fn live_sets(&self, limits: &Limits) -> Result<Arc<Hypergraph>> {
        let sets = self.winning_sets(limits)?;
        if !self.has_stones() {
            return Ok(sets);
        }
        let mut live = Hypergraph::new(sets.cell_count());
        for (i, set) in sets.sets().enumerate() {
            limits.check_every(i)?;
            if set.iter().all(|&cell| self.breaker.binary_search(&cell.into()).is_err()) {
                live.push(set.iter().copied().filter(|&cell| self.is_free(cell.into())))?;
            }
        }
        Ok(Arc::new(live))
    }

    /// Refuses a `.pg` game in which Black moves twice in a row: he could take both cells of a pair.
    pub(crate) fn admit_pairings(&self) -> Result<()> {
        let taken = (self.maker.len() + self.breaker.len()) as u128;
        let free = usize::try_from(self.board.cell_count() - taken).unwrap_or(usize::MAX);
        let plies = self.schedule().map_or(&[][..], |s| &s.plies[..s.plies.len().min(free)]);
        if plies.windows(2).any(|two| two == [Player::Maker; 2]) {
            return Err(Error::input("Black moves twice in a row, so a pairing proves nothing"));
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

impl Named for Position {
    fn setup(&self) -> Setup {
        let names = |cells: &[Cell]| cells.iter().map(|&c| self.board.cell_name(c)).collect();
        Setup {
            rules: Some(self.rules).filter(|&rules| rules != self.board.default_rules()),
            first: Some(self.first).filter(|&first| first != Player::Maker),
            maker: names(&self.maker),
            breaker: names(&self.breaker),
            ..Setup::default()
        }
    }

    fn source(&self) -> Option<Source> {
        let board: Arc<dyn Any + Send + Sync> = self.board.clone();
        match (board.downcast::<Listed>(), &self.schedule) {
            (Ok(board), Some(schedule)) => Some(Source::Scheduled(board, schedule.clone())),
            (Ok(board), None) => Some(Source::Board(board)),
            (Err(_), _) => self.board.source(),
        }
    }
}
