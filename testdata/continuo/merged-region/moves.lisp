((0 0 nil 0) (-2 4 nil 0) (-4 0 nil 7))
