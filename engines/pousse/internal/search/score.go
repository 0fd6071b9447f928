package search

const (
	// Unit is the score of a position whose odds of winning are about e to 1.
	Unit = 256
	// win less n is the score of a win that is forced within n plies.
	win = 30000
	// maxPly bounds the length of a line of play.
	maxPly = 200
	// maxGuess bounds every score that is not a proof. The room above it lets
	// a proof grow longer each time that it is read from the table.
	maxGuess = 20000
)

// Forced returns n if the score proves a win within n plies, -n if it proves a
// loss within n, and 0 if it is an estimate.
func Forced(score int) int {
	switch {
	case isWin(score):
		return win - score
	case isLoss(score):
		return -win - score
	default:
		return 0
	}
}

func isWin(score int) bool   { return score > maxGuess }
func isLoss(score int) bool  { return score < -maxGuess }
func isGuess(score int) bool { return !isWin(score) && !isLoss(score) }

// guess keeps an estimate from passing for a proof.
func guess(score int) int { return max(-maxGuess, min(maxGuess, score)) }

// delay makes a proof longer by some plies, and leaves an estimate alone.
func delay(score, plies int) int {
	switch {
	case isWin(score):
		return score - plies
	case isLoss(score):
		return score + plies
	default:
		return score
	}
}
