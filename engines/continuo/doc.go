// Package continuo holds the rules of Continuo, as set for the programming
// contest of the 2007 International Lisp Conference, and players for it.
//
// A [Card] is four by four coloured squares. Cards are laid one at a time on a
// [Table], each touching an earlier one, and a move scores the sizes of the
// one-colour regions that it enlarges. A [Player] chooses where a card goes.
package continuo
