(bgbg rbgb)
