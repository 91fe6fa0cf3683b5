//! Gathers rows, one a line, into a board.

use super::{
    cells::{self, Row},
    lexer::Cell,
    record::Record,
};
use crate::Size;

#[derive(Default)]
pub struct Grid {
    /// The size that the caller fixed for all boards.
    fixed: Option<Size>,
    /// This grid's size line.
    stated: Option<(u64, Size)>,
    rows: Vec<Row>,
    drawn: bool,
    /// An empty or rule line came before the grid was complete.
    interrupted: bool,
    /// The text is known to be one board, so four tiles are a 2x2 and not a row.
    alone: bool,
}

impl Grid {
    pub fn new(fixed: Option<Size>, alone: bool) -> Grid {
        Grid { fixed, alone, ..Grid::default() }
    }

    pub fn shape(&self) -> Option<Size> {
        self.fixed
            .or(self.stated.map(|(_, size)| size))
            .or_else(|| self.size_row().filter(|size| size.cols() > 2))
    }

    pub fn width(&self) -> Option<usize> {
        self.rows.last().map(Row::width)
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.stated.is_some() || !self.rows.is_empty()
    }

    pub fn state_size(&mut self, line: u64, size: Size, out: &mut Vec<Record>) {
        self.close(out);
        self.stated = Some((line, size));
    }

    /// The first row as `R C`, if it has two numbers.
    fn first_as_size(&self) -> Option<Size> {
        let first = self.rows.first().filter(|_| self.stated.is_none())?;
        match first.filled().take(3).collect::<Vec<_>>()[..] {
            [Cell::Tile(rows), Cell::Tile(cols)] => Size::new(rows.into(), cols.into()).ok(),
            _ => None,
        }
    }

    /// The same, if it could be a size line. Two different numbers and a gap are a row of three.
    fn size_row(&self) -> Option<Size> {
        let size = self.first_as_size()?;
        let is_row = self.rows[0].cells.len() == 3 && size.rows() != size.cols() && self.rows[0].has_gap();
        (!is_row && (self.rows.len() == 1 || size.cols() == 2)).then_some(size)
    }

    /// `2,3,` was a size line after all, padded by a spreadsheet, if a 2 or a 3 comes again.
    fn padded_size(&self, next: &Row) -> Option<Size> {
        let size = self.first_as_size().filter(|size| size.cols() <= 3 && self.rows.len() <= 2)?;
        let first = &self.rows[0].cells;
        (first.get(2) == Some(&Cell::Empty) && next.filled().any(|cell| first.contains(&cell)))
            .then_some(size)
    }

    fn promote_size_row(&mut self, size: Size) {
        self.stated = Some((self.rows.remove(0).line, size));
        self.interrupted = false;
    }

    pub fn push(&mut self, row: Row, drawn: bool, out: &mut Vec<Record>) {
        if let Some(size) = self
            .size_row()
            .filter(|size| size.cols() > 2 && row.cells.len() > 2 && row.width() + 1 >= size.cols())
            .or_else(|| self.padded_size(&row))
        {
            self.promote_size_row(size);
        }
        let may_end = self.interrupted || self.stated.is_none() && self.size_row().is_none();
        if may_end && row.repeats(&self.rows) || self.rows.len() > 2 * Size::MAX_SIDE {
            self.close(out);
        }
        self.rows.push(row);
        (self.drawn, self.interrupted) = (drawn, false);

        // In a grid two wide, `3 2` is a size line if three more rows make a board without it.
        if let Some(size) = self.size_row().filter(|size| self.rows.len() == size.rows() + 1)
            && cells::from_rows(&self.rows[1..], Some(size)).1.is_ok()
        {
            self.promote_size_row(size);
        }
        // Rows that all disagree with the size are one board of another size.
        let size = self.stated.map(|(_, size)| size).or(self.fixed.filter(|_| self.size_row().is_none()));
        if size.is_some_and(|size| {
            self.rows.len() == size.rows() && self.rows.iter().any(|row| row.width() == size.cols())
        }) {
            self.close(out);
        }
    }

    /// An empty line ends a grid, unless the grid is plainly unfinished: it may be double-spaced.
    pub fn empty_line(&mut self, out: &mut Vec<Record>) {
        let unfinished = match self.shape() {
            Some(size) => self.rows.len() < size.rows() || self.size_row().is_some(),
            None => self.width().is_some_and(|width| self.rows.len() < width) && self.read().1.is_err(),
        };
        if unfinished { self.interrupted = !self.rows.is_empty() } else { self.close(out) }
    }

    /// Rules inside a drawn frame part nothing.
    pub fn rule_line(&mut self, out: &mut Vec<Record>) {
        if self.drawn { self.interrupted = true } else { self.title_line(out) }
    }

    pub fn title_line(&mut self, out: &mut Vec<Record>) {
        if !self.rows.is_empty() && self.size_row().is_none_or(|size| size.cols() == 2) {
            self.close(out);
        }
    }

    /// A board on one line uses up a size line, and ends any other grid.
    pub fn whole_board(&mut self, out: &mut Vec<Record>) {
        if self.rows.is_empty() || self.size_row().is_some_and(|size| size.cols() > 2) {
            *self = Grid::new(self.fixed, self.alone);
        }
        self.close(out);
    }

    fn read(&self) -> (u64, super::record::Read) {
        let shape = self.fixed.or(self.stated.map(|(_, size)| size));
        match (self.rows.as_slice(), self.stated) {
            (_, Some((line, stated))) if Some(stated) != shape => {
                (line, Err(cells::other_size(stated, shape.unwrap_or(stated))))
            }
            ([], Some((line, size))) => {
                (line, Err(format!("this line states the size {size}, but no rows follow")))
            }
            ([row], None) if row.width() == 4 && shape.is_none() && !self.alone && row.fault.is_none() => (
                row.line,
                Err("four tiles are a row of a grid; for 2x2 pass --size, or part the rows with /".into()),
            ),
            ([row], None) => (row.line, cells::whole(row.clone(), shape)),
            (rows, _) => cells::from_rows(rows, shape),
        }
    }

    pub fn close(&mut self, out: &mut Vec<Record>) {
        if self.is_open() {
            let (line, read) = self.read();
            out.push(Record::new(line, read));
            *self = Grid::new(self.fixed, self.alone);
        }
    }
}
