// Package icfp98 reads, answers and judges the files of Pousse, the task of the
// 1998 ICFP programming contest: the positions that entries were given, their
// answers, and the judges' log. It also has problem 844 of the UVa online
// judge, which asks for a referee of the same game.
//
// [Pousse] and [UVa844] describe the two tasks to the commands. [ReadGame],
// [WriteGame] and [ReadLog] serve programs that want the games themselves.
package icfp98
