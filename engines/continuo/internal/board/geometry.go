package board

// reach is how far the grid extends from the first card: a whole deck in a
// straight line, and two more cards for looking ahead.
const (
	reach  = (MaxCards + 3) * 4
	stride = 2 * reach
)

// Cells is the number of cells in the grid.
const Cells = stride * stride

// Cell is a square of the grid. A card lies at the cell of its top left square.
type Cell int32

// CellAt returns the cell at the given distance from the first card.
func CellAt(x, y int) Cell { return Cell((y+reach)*stride + x + reach) }

// XY is the inverse of [CellAt].
func (c Cell) XY() (x, y int) { return int(c)%stride - reach, int(c)/stride - reach }

// Port is one of the sixteen outer edges of a card's squares. They are
// numbered clockwise from the left of the top side. The ports of the card of
// move n, counted from 1, start at 16n, which leaves 0 to mean no port.
type Port uint16

// The numbers of ports on a card, and of values that a Port can take.
const (
	PortsPerCard = 16
	Ports        = (MaxCards + 1) * PortsPerCard
)

// portEdge locates each port relative to its card. The top edge of a cell c is
// edge 2c and its left edge is 2c+1.
var portEdge = [PortsPerCard]Cell{
	0, 2, 4, 6,
	9, 2*stride + 9, 4*stride + 9, 6*stride + 9,
	8*stride + 6, 8*stride + 4, 8*stride + 2, 8 * stride,
	6*stride + 1, 4*stride + 1, 2*stride + 1, 1,
}

// portLetter says which letter of the spelling colours each port.
var portLetter = [PortsPerCard]uint8{0, 1, 2, 3, 3, 2, 1, 0, 0, 1, 2, 3, 3, 2, 1, 0}

// portExit is the other port of the same piece, round the nearest corner.
var portExit = [PortsPerCard]Port{15, 14, 5, 4, 3, 2, 9, 8, 7, 6, 13, 12, 11, 10, 1, 0}

// Letter returns the index in the spelling of the letter that colours p.
func (p Port) Letter() uint8 { return portLetter[p%PortsPerCard] }

// Exit returns the port, from 0 to 15, at the other end of p's piece.
func (p Port) Exit() Port { return portExit[p%PortsPerCard] }

// Side returns p's side of its card, from 0 to 3, clockwise from the top.
func (p Port) Side() int { return int(p / 4 % 4) }

// Along returns p's position along its side, from 0 to 3, clockwise.
func (p Port) Along() int { return int(p % 4) }

// PieceSize returns the number of squares in p's piece: 1 for a corner and 3
// for an elbow.
func (p Port) PieceSize() int { return 1 + int((p+1)&2) }

// Facing returns the port, from 0 to 15, at a position along the side of
// another card that faces p.
func (p Port) Facing(along int) Port { return (p&12 ^ 8) + Port(along) }

// Edge is the place of a port on the grid. Ports that touch have the same Edge.
type Edge int32

// Edge returns the place of port p of a card at c.
func (c Cell) Edge(p Port) Edge { return Edge(2*c + portEdge[p%PortsPerCard]) }

// Cell returns the cell below or to the right of e.
func (e Edge) Cell() Cell { return Cell(e >> 1) }

// Slot returns where a card must lie to have its port p at e.
func (e Edge) Slot(p Port) Cell { return (Cell(e) - portEdge[p%PortsPerCard]) >> 1 }
