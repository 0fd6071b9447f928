(:gyrg :rgrb :yrbr)
