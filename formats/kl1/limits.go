package kl1

// Limits on one term, besides those of package source. They keep any input
// within some seconds and some hundred megabytes. The elements that
// [Reader.Stream] hands over each count as a term of their own.
const (
	// maxOperands is how deep operands nest: each goal of a clause is one deeper.
	maxOperands = 20_000
	// maxPending is how many tokens may wait for the grammar at once. It does not
	// bind lists, whose elements are read one by one.
	maxPending = 100_000
	// maxParsed is how many tokens may go through the grammar.
	maxParsed = 500_000
	// maxWeight is how many bytes a term may take in memory.
	maxWeight = 256 << 20
	// termWeight is about what an unpacked term takes, with the slack of its slice.
	termWeight = 192
)
