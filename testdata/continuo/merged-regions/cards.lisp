(:rygr :ygry :gybg)
