(:bgbg :rbgb :gbgb)
