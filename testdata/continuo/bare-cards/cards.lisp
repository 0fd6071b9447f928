bgbg rbgb RBRY bgby
