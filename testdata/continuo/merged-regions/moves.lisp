((0 0 nil 0) (4 0 nil 6) (2 -4 nil 12))
