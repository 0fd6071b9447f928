(clear)
(play :bgbg) => (0 0 t 0)
(play :rbgb) => (4 -1 nil 14)
(play :rbry) => (5 3 nil 10)
