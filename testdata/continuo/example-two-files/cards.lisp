(:bgbg :rbgb :rbry :bgby)
