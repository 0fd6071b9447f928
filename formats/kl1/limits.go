package kl1

// Limits besides those of package source. They bound the memory that a term takes,
// and the time that a file spends off the short cuts. The elements that
// [Reader.Stream] hands over each count as a term of their own.
const (
	// maxOperands is how deep operands nest: each goal of a clause is one deeper.
	maxOperands = 20_000
	// maxPending is how many tokens may wait for the grammar at once. It does not
	// bind lists, whose elements are read one by one.
	maxPending = 100_000
	// maxParsed is how many tokens of a file may go through the grammar.
	maxParsed = 1_000_000
	// maxWeight is how many bytes a term may take in memory.
	maxWeight = 256 << 20
	// termWeight is about what an unpacked term takes, with the slack of its slice.
	termWeight = 192
)
