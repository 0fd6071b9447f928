(:bgbg :rbgb)
