// Package kl1 reads and prints KL1 terms as the KLIC system does: operators,
// quoted atoms, strings, vectors, variables and comments. A [Reader] takes a
// stream of terms, so it reads KL1 source as well as data.
//
// The syntax is a participle grammar and a table of operators. Terms in which no
// two operators meet, as in contest data, take a short cut past the grammar,
// and [Reader.Stream] hands a long list over element by element.
//
// A strict [source.File] is read just as KLIC 3.014 reads it, except that what
// makes KLIC wrap an integer, crash or hang is refused. Otherwise these are read
// too: a space before a functor's parenthesis, a capital at its start, a missing
// period, typographic spaces and minus signs, and integers of up to 64 bits.
package kl1
