package lisp

import (
	"bytes"
	"errors"
	"unicode"
	"unicode/utf8"
)

// A symbol is a word with its case folded and its escapes undone.
type symbol struct {
	pkg, name []byte
	colons    int  // in the package marker
	scattered bool // the colons are not side by side
	qualified bool // something precedes the marker
	named     bool // something follows it, if only ||
	escaped   bool
}

// splitSymbol keeps the symbol's text in buf.
func splitSymbol(buf, word []byte) symbol {
	var s symbol
	nameStart, quoted := 0, false
	for i := 0; i < len(word); i++ {
		switch b := word[i]; {
		case b == '\\':
			_, width := utf8.DecodeRune(word[i+1:])
			buf = append(buf, word[i+1:i+1+width]...)
			i += width
			s.escaped = true
		case b == '|':
			quoted, s.escaped = !quoted, true
		case quoted:
			buf = append(buf, b)
		case b == ':':
			s.scattered = s.scattered || s.colons > 0 && s.named
			s.qualified = s.qualified || s.named
			s.colons, s.named, nameStart = s.colons+1, false, len(buf)
			continue
		case b < utf8.RuneSelf:
			buf = append(buf, upper(b))
		default:
			r, width := utf8.DecodeRune(word[i:])
			if isLower(r) {
				buf = utf8.AppendRune(buf, unicode.ToUpper(r))
			} else {
				buf = append(buf, word[i:i+width]...)
			}
			i += width - 1
		}
		s.named = true
	}
	s.pkg, s.name = buf[:nameStart], buf[nameStart:]
	return s
}

// isLower holds for a letter that has an upper-case twin, and so is not ß.
func isLower(r rune) bool {
	capital := unicode.ToUpper(r)
	return capital != r && unicode.ToLower(capital) == r
}

func (a *atomReader) split(word []byte) symbol {
	s := splitSymbol(a.plain[:0], word)
	a.plain = s.pkg
	return s
}

// appendSymbol prints a symbol as seen from the package CL-USER.
func (a *atomReader) appendSymbol(out, word []byte) ([]byte, Kind, error) {
	s := a.split(word)
	switch {
	case s.colons > 2 || s.scattered:
		return out, Symbol, errors.New("too many colons; expected name, :name, package:name or package::name")
	case !s.named:
		return out, Symbol, errors.New("expected a name after the colon")
	case s.colons == 0 && !s.escaped && isAllDots(s.name):
		return out, Symbol, errors.New("nothing but dots; expected a form, or one dot before a list's tail")
	case s.colons == 0:
		return appendName(out, s.name), Symbol, nil
	case !s.qualified || string(s.pkg) == "KEYWORD":
		return appendName(append(out, ':'), s.name), Keyword, nil
	}
	switch string(s.pkg) {
	case "CL", "COMMON-LISP", "CL-USER", "COMMON-LISP-USER":
	default:
		out = append(appendName(out, s.pkg), "::"[:s.colons]...)
	}
	return appendName(out, s.name), Symbol, nil
}

func (a *atomReader) appendUninterned(out, word []byte) ([]byte, error) {
	s := a.split(word)
	if number, ok := splitNumber(word); s.colons > 0 || ok && number.kind == Integer {
		return out, errors.New("after #:, expected a symbol with no package")
	}
	return appendName(append(out, "#:"...), s.name), nil
}

func appendName(out, name []byte) []byte {
	if needsBars(name) {
		return appendDelimited(out, name, '|')
	}
	return append(out, name...)
}

// needsBars reports whether a name would read back as something else.
func needsBars(name []byte) bool {
	for i := 0; i < len(name); {
		r, width := utf8.DecodeRune(name[i:])
		switch {
		case r < utf8.RuneSelf:
			if r < ' ' || r == rubout || r == '#' || r == ':' || classes[r] != constituent || upper(byte(r)) != byte(r) {
				return true
			}
		case isLower(r), unicode.IsControl(r), unicode.IsSpace(r):
			return true
		}
		i += width
	}
	return isAllDots(name) || isPotentialNumber(name)
}

// isAllDots holds for the empty name too.
func isAllDots(name []byte) bool { return len(bytes.TrimLeft(name, ".")) == 0 }

// isPotentialNumber follows section 2.3.1.1 of the standard, which reserves
// these names for the number syntax of implementations.
func isPotentialNumber(name []byte) bool {
	if isLetter(name[0]) || name[0] == '/' || isSign(name[len(name)-1]) {
		return false
	}
	digits := false
	for i, b := range name {
		switch {
		case isDigit(b):
			digits = true
		case isLetter(b) && !isLetter(name[i-1]):
		case !isSign(b) && b != '/' && b != '.' && b != '^' && b != '_':
			return false
		}
	}
	return digits
}
