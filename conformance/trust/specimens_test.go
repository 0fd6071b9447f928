package trust

import "strings"

// A kind is a set of kinds of file.
type kind uint

const (
	cardTerms kind = 1 << iota // poker in KL1
	cellInput                  // Life in KL1
	cellAnswer
	cardOrder // Continuo
	moveList
	transcript
	position // Pousse
	move
	log
	uvaInput
	uvaAnswer
	rle
	points  // Life 1.06
	blocks  // Life 1.05
	picture // plaintext
	macrocell

	kl1      = cardTerms | cellInput | cellAnswer
	lisp     = cardOrder | moveList | transcript
	byLines  = position | move | uvaInput | uvaAnswer
	patterns = rle | points | blocks | picture | macrocell
	every    = kl1 | lisp | byLines | log | patterns
)

type file struct {
	kind kind
	text string
}

// A specimen is clean files, and what verify must say of them. Each result is a
// statement's example, or follows at a glance from one.
type specimen struct {
	name   string
	files  []file
	result string
}

// The statements' examples.
const (
	workedBoard = "[card(10,spades),card(ace,clubs),card(queen,diamonds),card(9,hearts),card(ace,hearts),\n" +
		"card(6,diamonds),card(jack,spades),card(7,hearts),card(ace,diamonds),card(5,diamonds),\n" +
		"card(4,hearts),card(10,clubs),card(queen,spades),card(9,spades),card(9,diamonds),\n" +
		"card(2,spades),card(8,spades),card(8,hearts),card(7,spades),card(king,diamonds),\n" +
		"card(8,clubs),card(queen,clubs),card(jack,diamonds),card(3,clubs),card(6,spades)]"
	exampleCards = "(:bgbg :rbgb :rbry :bgby)\n"
	exampleMoves = "((0 0 t 0) (4 -1 nil 14)\n(5 3 nil 10) (1 4 t 18))\n"
	exampleCalls = "(clear)\n(play :bgbg)\n(0 0 t 0)\n(play :rbgb)\n(4 -1 nil 14)\n(play :rbry)\n(5 3 nil 10)\n(play :bgby)\n(1 4 t 18)\n"
	tiedGame     = "4\nL2\nT2\nL2\nB2\nR2\n"
	wonGame      = tiedGame + "T1\nL2\n"
	loggedGame   = `("Sun Aug 30 17:00:00 1998" X: 1 O: 2 winner: X end: "game ended normally" time: 1000 game: (4 L2 T2 L2 B2 R2 T1 L2 ))` + "\n"
	uvaCases     = "2\n\n" + tiedGame + "QUIT\n\n" + wonGame + "QUIT\n"

	// A glider moves one cell down and to the right in four generations.
	gliderCells = "[p(0,-1),p(1,0),\np(-1,1),p(0,1),p(1,1)]"
	movedCells  = "[p(1,0),p(2,1),\np(0,2),p(1,2),p(2,2)]"
	gliderInput = "life(4," + gliderCells + ").\n"
	movedRLE    = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"
	movedTree   = "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"
)

func specimens() []specimen {
	var (
		deal    = file{cardTerms, workedBoard + ".\n"}
		query   = "?- solitaire:poker(" + workedBoard + ",Result).\n"
		glider  = file{cellInput, gliderInput}
		earlier = file{cellInput, "life(4,[p(-2,-3),p(-1,-2),p(-3,-1),p(-2,-1),p(-1,-1)]).\n"}
		compute = "?- life:compute(4," + gliderCells + ",Result).\n"
		cards   = file{cardOrder, exampleCards}
		cases   = file{uvaInput, uvaCases}
		alter   = func(text, old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	)
	const worked, moved, played = "poker ok score 23082", "life ok score 5", "continuo ok score 42"
	return []specimen{
		{"board", []file{deal}, worked},
		{"deal and board", []file{deal, deal}, worked},
		{"poker query and result", []file{{cardTerms, query}, {cardTerms, "Result = [" + workedBoard + "].\n"}}, worked},
		{"poker transcript", []file{{cardTerms, query + "Result = [" + workedBoard + "].\n"}}, worked},
		{"card not dealt", []file{deal, {cardTerms, alter(deal.text, "3,clubs", "3,hearts")}}, "poker illegal"},

		{"cells", []file{glider, {cellAnswer, movedCells + ".\n"}}, moved},
		{"negative cells", []file{earlier, {cellAnswer, "[p(-1,-2),p(0,-1),p(-2,0),p(-1,0),p(0,0)].\n"}}, moved},
		{"life query and result", []file{{cellInput, compute}, {cellAnswer, "Result = " + movedCells + ".\n"}}, moved},
		{"life transcript", []file{{cellInput, compute + "Result = " + movedCells + ".\n"}}, moved},
		{"wrong cell", []file{glider, {cellAnswer, alter(movedCells, "2,2", "3,2") + ".\n"}}, "life wrong"},

		{"RLE", []file{glider, {rle, movedRLE}}, moved},
		{"RLE left of zero", []file{earlier, {rle, alter(movedRLE, "0,0", "-2,-2")}}, moved},
		{"wrong RLE", []file{glider, {rle, alter(movedRLE, "3o", "4o")}}, "life wrong"},
		{"Life 1.06", []file{earlier, {points, "#Life 1.06\n-1 -2\n0 -1\n-2 0\n-1 0\n0 0\n"}}, moved},
		{"Life 1.05", []file{earlier, {blocks, "#Life 1.05\n#N\n#P -2 -2\n.*\n..*\n***\n"}}, moved},
		{"plaintext", []file{glider, {picture, "!Name: glider\n.O\n..O\nOOO\n"}}, moved},
		{"macrocell", []file{glider, {macrocell, movedTree}}, moved},

		{"cards and moves", []file{cards, {moveList, exampleMoves}}, played},
		{"false score", []file{cards, {moveList, alter(exampleMoves, "10", "12")}}, "continuo false-claim score 42 move 3"},
		{"transcript", []file{{transcript, exampleCalls}}, played},
		{"overlap", []file{{transcript, alter(exampleCalls, "4 -1", "3 -1")}}, "continuo illegal move 2"},

		{"game", []file{{position, wonGame}}, "pousse ok winner X"},
		{"move after the end", []file{{position, wonGame + "T1\n"}}, "pousse illegal winner X move 8"},
		{"position and move", []file{{position, tiedGame + "T1\n"}, {move, "L2\n"}}, "pousse ok winner X"},
		{"move off the board", []file{{position, tiedGame}, {move, "L5\n"}}, "pousse illegal move 6"},
		{"log", []file{{log, loggedGame + alter(loggedGame, "winner: X", "winner: O")}}, "pousse ok winner X; pousse false-claim winner X"},

		{"UVa results", []file{cases, {uvaAnswer, "TIE GAME\n\nX WINS\n"}}, "uva844 ok"},
		{"wrong UVa result", []file{cases, {uvaAnswer, "TIE GAME\n\nO WINS\n"}}, "uva844 wrong"},
	}
}

func (s specimen) texts() []string {
	var texts []string
	for _, f := range s.files {
		texts = append(texts, f.text)
	}
	return texts
}
