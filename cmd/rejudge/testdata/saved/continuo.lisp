; seed 7
(seats "greedy" "person")
(clear)
(play :yrby) => (0 0 NIL 0) ; seat 1
(play :byby) => (1 -4 NIL 10) ; seat 2
(play :rgyr) => (-4 -2 T 8) ; seat 1
(play :ybgy) => (-3 -6 NIL 18) ; seat 2
(play :rbgr) => (-7 -6 T 17) ; seat 1
