//! The dimensions over which a counter has values, and a value's place in them.

use std::fmt;

/// An axis along which a GPU repeats a piece of hardware.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Dimension {
    /// The compute die, on GPUs that have several.
    Xcc,
    /// The copy of a block, such as an L2 channel.
    Instance,
    /// The shader engine in its die.
    ShaderEngine,
    /// The shader array in its engine.
    ShaderArray,
    /// The workgroup processor in its array.
    Wgp,
}

const DIMENSIONS: usize = Dimension::ALL.len();
const COORDINATE_BITS: u32 = 6;
/// The largest extent whose coordinates fit in an instance id.
pub(crate) const MAX_EXTENT: usize = 1 << COORDINATE_BITS;

impl Dimension {
    /// Every dimension, in the order in which the hardware is read: the last varies fastest.
    pub const ALL: &[Self] =
        &[Self::Xcc, Self::Instance, Self::ShaderEngine, Self::ShaderArray, Self::Wgp];

    /// The name in formulas and in the C interface, such as `DIMENSION_XCC`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Xcc => "DIMENSION_XCC",
            Self::Instance => "DIMENSION_INSTANCE",
            Self::ShaderEngine => "DIMENSION_SHADER_ENGINE",
            Self::ShaderArray => "DIMENSION_SHADER_ARRAY",
            Self::Wgp => "DIMENSION_WGP",
        }
    }

    /// The id in the C interface.
    pub const fn id(self) -> u64 {
        match self {
            Self::Xcc => 1,
            Self::ShaderEngine => 3,
            Self::ShaderArray => 5,
            Self::Wgp => 6,
            Self::Instance => 7,
        }
    }

    const fn shift(self) -> u32 {
        (self.id() as u32 - 1) * COORDINATE_BITS
    }
}

/// Which piece of hardware a value came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Position(pub(crate) u64);

impl Position {
    /// The coordinate along `dimension`; 0 if the counter has no such dimension.
    pub const fn get(self, dimension: Dimension) -> usize {
        (self.0 >> dimension.shift()) as usize % MAX_EXTENT
    }

    pub(crate) const fn with(self, dimension: Dimension, coordinate: usize) -> Self {
        let mask = (MAX_EXTENT as u64 - 1) << dimension.shift();
        Self(self.0 & !mask | (coordinate as u64) << dimension.shift() & mask)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(Dimension::ALL.iter().map(|&dimension| (dimension, self.get(dimension))))
            .finish()
    }
}

/// The dimensions of a counter and their extents. A single value has one instance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Zero marks an absent dimension.
    extents: [u8; DIMENSIONS],
}

impl Shape {
    pub(crate) const SCALAR: Self = Self { extents: [0, 1, 0, 0, 0] };

    /// `None` if an extent is zero or too large.
    pub(crate) fn new(dimensions: impl IntoIterator<Item = (Dimension, usize)>) -> Option<Self> {
        let mut extents = [0; DIMENSIONS];
        for (dimension, extent) in dimensions {
            extents[dimension as usize] =
                (1..=MAX_EXTENT).contains(&extent).then_some(extent as u8)?;
        }
        Some(Self { extents }.or_scalar())
    }

    fn or_scalar(self) -> Self {
        if self.extents == [0; DIMENSIONS] { Self::SCALAR } else { self }
    }

    /// Shrinks a dimension that is present; to 0 removes it.
    pub(crate) fn shrunk(mut self, dimension: Dimension, extent: usize) -> Self {
        let current = &mut self.extents[dimension as usize];
        *current = extent.min(usize::from(*current)) as u8;
        self.or_scalar()
    }

    /// Each dimension that the counter has, with its extent.
    pub fn dimensions(self) -> impl Iterator<Item = (Dimension, usize)> {
        Dimension::ALL
            .iter()
            .copied()
            .zip(self.extents.map(usize::from))
            .filter(|&(_, extent)| extent > 0)
    }

    /// The extent along `dimension`; 1 if the counter has no such dimension.
    pub fn extent(self, dimension: Dimension) -> usize {
        usize::from(self.extents[dimension as usize].max(1))
    }

    /// How many values the counter has.
    pub fn count(self) -> usize {
        Dimension::ALL.iter().map(|&dimension| self.extent(dimension)).product()
    }

    /// The position of each value, in order.
    pub fn positions(self) -> impl ExactSizeIterator<Item = Position> {
        (0..self.count()).map(move |mut index| {
            Dimension::ALL.iter().rev().fold(Position::default(), |position, &dimension| {
                let coordinate = index % self.extent(dimension);
                index /= self.extent(dimension);
                position.with(dimension, coordinate)
            })
        })
    }

    /// Where `position` comes among the values. Coordinates along absent dimensions are ignored.
    pub(crate) fn index_of(self, position: Position) -> usize {
        self.dimensions()
            .fold(0, |index, (dimension, extent)| index * extent + position.get(dimension) % extent)
    }

    /// Whether the two have the same values in the same places.
    pub(crate) fn matches(self, other: Self) -> bool {
        Dimension::ALL.iter().all(|&dimension| self.extent(dimension) == other.extent(dimension))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> =
            self.dimensions().map(|(axis, extent)| format!("{}={extent}", axis.name())).collect();
        write!(f, "[{}]", parts.join(", "))
    }
}

rocprof_schema::debug_as!(Shape, |it| "{it}");
