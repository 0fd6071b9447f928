// Package klic97 joins the files of the KLIC programming contest of 1997 to the
// engines of its two subjects, Solitaire Poker and Life.
//
// [Poker] and [Life] describe the games to rejudge's commands. The other
// functions read and write the contest's files for programs that drive the
// engines themselves.
package klic97
