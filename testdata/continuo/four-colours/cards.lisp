(:bgbg :rgby)
