package source

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// Fold recognises, at the start of text, a character that web pages and word
// processors put in place of a space, a minus or a quote. It returns the ASCII
// byte meant and the character's width, or a width of 0 for anything else.
// Lenient lexers call it outside quotes and comments.
func Fold(text []byte) (ascii byte, width int) {
	if len(text) == 0 || text[0] < utf8.RuneSelf {
		return 0, 0
	}
	switch r, size := utf8.DecodeRune(text); {
	case unicode.Is(unicode.Zs, r), r == '\u200b', r == '\ufeff':
		return ' ', size
	case r == '−', r == '‐', r == '‑', r == '‒', r == '–', r == '—', r == '－':
		return '-', size
	case r == '‘', r == '’':
		return '\'', size
	case text[0] == 0xa0: // Latin-1's no-break space
		return ' ', 1
	case bytes.HasPrefix(text, []byte("\xa1\xa1")), bytes.HasPrefix(text, []byte("\x81\x40")): // full-width in EUC-JP, Shift-JIS
		return ' ', 2
	}
	return 0, 0
}

// FoldAll applies [Fold] throughout text, for formats that have no quotes. It
// returns text itself if nothing changes.
func FoldAll(text []byte) []byte {
	var out []byte
	done := 0
	for i := 0; i < len(text); {
		if text[i] < utf8.RuneSelf {
			i++
			continue
		}
		ascii, width := Fold(text[i:])
		if width == 0 {
			_, width = utf8.DecodeRune(text[i:])
			i += width
			continue
		}
		out = append(append(out, text[done:i]...), ascii)
		i += width
		done = i
	}
	if done == 0 {
		return text
	}
	return append(out, text[done:]...)
}
